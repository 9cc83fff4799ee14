package state

import (
	"fmt"
	"math"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// ReadExporter is what an exporter does as a custom command. It returns the JSON at a path,
// with every element of each list and map, as its callers have no way to ask for more.
func ReadExporter(exporter, path string) (string, error) {
	p, err := ParsePath(path)
	if err != nil {
		return "", err
	}
	data, _, err := p.In(exporter).Snapshot(nil, Limits{Items: math.MaxInt32})
	return string(data), err
}

// isComputed reports whether the named exporter is a function.
func isComputed(name string) bool {
	root, _ := registry.Exporter(name)
	return reflect.ValueOf(root).Kind() == reflect.Func
}

// exporterRoot returns the value of p's exporter, which it calls if it is a function.
func (p Path) exporterRoot() (reflect.Value, error) {
	exported, ok := registry.Exporter(p.Exporter)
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
		names := registry.ExporterNames()
		if len(names) == 0 {
			return "the game has registered no state exporter"
		}
		return fmt.Sprintf("there is no state exporter %q%s", p.Exporter, words.DidYouMeanOrChoices(p.Exporter, names))
	}
	return &pathError{path: p, cause: cause, transient: true}
}
