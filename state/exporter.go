// Package state reads a game's values by path, turns them into JSON, and
// evaluates conditions over them.
//
// It reads by reflection and never calls the game's methods, so it sees
// unexported fields and has no side effects. Reads must happen between ticks,
// on the goroutine that runs the game.
package state

import (
	"slices"
	"sync"
)

// exporters maps a name to the root of the game's choosing.
var exporters sync.Map

// Export makes root readable under name, replacing any exporter of that name.
func Export(name string, root any) { exporters.Store(name, root) }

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
