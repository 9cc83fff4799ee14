// Package state reads and writes a game's values by path, turns them into
// JSON, and evaluates conditions over them.
//
// It works by reflection and never calls the game's methods, so it sees
// unexported fields and a read has no side effects. All of it must happen between ticks,
// on the goroutine that runs the game.
package state

import (
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// exporters maps a name to the root of the game's choosing.
var exporters sync.Map

// Export makes root readable under name, replacing any exporter of that name.
// A function is called for each read; it must take nothing, and return a value
// or a value and an error. Export panics if it does not.
func Export(name string, root any) {
	if t := reflect.TypeOf(root); t != nil && t.Kind() == reflect.Func {
		if t.NumIn() != 0 || t.NumOut() != 1 && (t.NumOut() != 2 || t.Out(1) != reflect.TypeFor[error]()) {
			panic(fmt.Sprintf("ebipilot: the state exporter %q is a %v, but must be a func() T or a func() (T, error)", name, t))
		}
	}
	exporters.Store(name, root)
}

func isComputed(name string) bool {
	root, _ := exporters.Load(name)
	return reflect.ValueOf(root).Kind() == reflect.Func
}

// exported returns the root of p's exporter.
func (p Path) exported() (reflect.Value, error) {
	exported, ok := exporters.Load(p.Exporter)
	if !ok {
		return reflect.Value{}, &pathError{path: p, transient: true, cause: func() string {
			if len(Exporters()) == 0 {
				return "the game has registered no state exporter"
			}
			return fmt.Sprintf("there is no state exporter %q%s", p.Exporter, words.HintOrList(p.Exporter, Exporters()))
		}}
	}
	root := reflect.ValueOf(exported)
	if root.Kind() != reflect.Func {
		return root, nil
	}
	results := root.Call(nil)
	if err, failed := results[len(results)-1].Interface().(error); failed && len(results) == 2 {
		return reflect.Value{}, fmt.Errorf("the state exporter %q failed: %w", p.Exporter, err)
	}
	return results[0], nil
}

// Unexport removes an exporter and reports whether there was one.
func Unexport(name string) bool {
	_, ok := exporters.LoadAndDelete(name)
	return ok
}

// Exporters returns the exporters' names, sorted. It is never nil.
func Exporters() []string {
	names := []string{}
	exporters.Range(func(key, _ any) bool {
		if name, ok := key.(string); ok {
			names = append(names, name)
		}
		return true
	})
	slices.Sort(names)
	return names
}
