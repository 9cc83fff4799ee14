package watchdog

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/registry"
)

// exporterIn describes the state exporter that a goroutine is in, or returns "" if it is in
// none. Exporters that share their code cannot be told apart, so all of them are named.
func exporterIn(traceback string) string {
	function := calledByReflection(parseFrames(traceback))
	if function == "" {
		return ""
	}
	var names []string
	for _, name := range registry.ExporterNames() {
		root, _ := registry.Exporter(name)
		if functionName(root) == function {
			names = append(names, fmt.Sprintf("%q", name))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "the state exporter " + strings.Join(names, " or ")
}

// calledByReflection returns the outermost function that package reflect has called, which
// is how exporters are called, or "" if there is none.
func calledByReflection(frames []frame) string {
	caller := lastIndex(frames, func(f frame) bool { return strings.HasPrefix(f.call, "reflect.Value.call(") })
	if caller < 1 {
		return ""
	}
	return frames[caller-1].function()
}

// functionName returns what a traceback calls a function, or "" for any other value.
func functionName(value any) string {
	v := reflect.ValueOf(value)
	if v.Kind() != reflect.Func {
		return ""
	}
	// A method value is a wrapper with this suffix, and a traceback shows the method instead.
	return strings.TrimSuffix(runtime.FuncForPC(v.Pointer()).Name(), "-fm")
}
