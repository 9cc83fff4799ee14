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
	t := reflect.TypeOf(root)
	if t != nil && t.Kind() == reflect.Func && !isExporterFunc(t) {
		const format = "ebipilot: the state exporter %q is a %v, but must be a func() T or a func() (T, error)"
		panic(fmt.Sprintf(format, name, t))
	}
	exporters.Store(name, root)
}

func isExporterFunc(t reflect.Type) bool {
	returnsValue := t.NumOut() == 1
	returnsValueAndError := t.NumOut() == 2 && t.Out(1) == reflect.TypeFor[error]()
	return t.NumIn() == 0 && (returnsValue || returnsValueAndError)
}

// isComputed reports whether the named exporter is a function.
func isComputed(name string) bool {
	root, _ := exporters.Load(name)
	return reflect.ValueOf(root).Kind() == reflect.Func
}

// exporterRoot returns the value of p's exporter, which it calls if it is a function.
func (p Path) exporterRoot() (reflect.Value, error) {
	exported, ok := exporters.Load(p.Exporter)
	if !ok {
		return reflect.Value{}, p.noExporterError()
	}
	root := reflect.ValueOf(exported)
	if root.Kind() != reflect.Func {
		return root, nil
	}
	results := root.Call(nil)
	if len(results) == 2 {
		if err, failed := results[1].Interface().(error); failed {
			return reflect.Value{}, fmt.Errorf("the state exporter %q failed: %w", p.Exporter, err)
		}
	}
	return results[0], nil
}

// noExporterError is transient, since a game may register the exporter on a later tick.
func (p Path) noExporterError() *pathError {
	cause := func() string {
		names := Exporters()
		if len(names) == 0 {
			return "the game has registered no state exporter"
		}
		return fmt.Sprintf("there is no state exporter %q%s", p.Exporter, words.HintOrList(p.Exporter, names))
	}
	return &pathError{path: p, cause: cause, transient: true}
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
