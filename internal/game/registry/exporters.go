package registry

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
)

// exporters maps a name to the root that the game gave for it.
var exporters sync.Map

// AddExporter makes root readable under name, replacing any exporter of that name.
// A function is called for each read; it must take nothing, and return a value
// or a value and an error. AddExporter panics if it does not.
func AddExporter(name string, root any) {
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

// RemoveExporter removes an exporter and reports whether there was one.
func RemoveExporter(name string) bool {
	_, ok := exporters.LoadAndDelete(name)
	return ok
}

// Exporter returns the root that was added under name.
func Exporter(name string) (root any, ok bool) { return exporters.Load(name) }

// ExporterNames returns the exporters' names, sorted.
func ExporterNames() []string {
	var names []string
	exporters.Range(func(key, _ any) bool {
		if name, ok := key.(string); ok {
			names = append(names, name)
		}
		return true
	})
	slices.Sort(names)
	return names
}
