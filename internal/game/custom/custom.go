// Package custom is the process's one registry of custom commands.
package custom

import (
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// statePrefix starts the name under which each state exporter also answers as
// a command, with a path as its request.
const statePrefix = ".state."

// Context is one call of a command.
type Context interface {
	// Request returns the caller's text, which may be empty.
	Request() string
	// Respond answers the caller. Any goroutine may call it, during the
	// handler or later. Only the first answer counts.
	Respond(response string)
}

var (
	mu       sync.Mutex
	handlers = map[string]func(Context){}
)

// Register adds a command, or replaces the one of that name.
func Register(name string, handler func(Context)) {
	mu.Lock()
	defer mu.Unlock()
	handlers[name] = handler
}

// Unregister removes a command or an exporter's stand-in, and reports whether
// there was one.
func Unregister(name string) bool {
	mu.Lock()
	defer mu.Unlock()
	if _, ok := handlers[name]; ok {
		delete(handlers, name)
		return true
	}
	exporter, ok := Exporter(name)
	return ok && state.Unexport(exporter)
}

// Lookup returns the handler registered under name, or nil.
func Lookup(name string) func(Context) {
	mu.Lock()
	defer mu.Unlock()
	return handlers[name]
}

// Exporter returns the state exporter that a command's name stands for.
func Exporter(name string) (string, bool) { return strings.CutPrefix(name, statePrefix) }

// ReadExporter is what an exporter's stand-in does: it returns the JSON at a
// path, whole, as its callers have no way to ask for more.
func ReadExporter(exporter, path string) (string, error) {
	p, err := state.ParsePath(path)
	if err != nil {
		return "", err
	}
	data, _, err := p.In(exporter).Snapshot(nil, state.Limits{Items: math.MaxInt32})
	return string(data), err
}

// Names returns every command and exporter stand-in, sorted.
func Names() []string {
	names := state.Exporters()
	for i := range names {
		names[i] = statePrefix + names[i]
	}
	mu.Lock()
	defer mu.Unlock()
	for name := range handlers {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
