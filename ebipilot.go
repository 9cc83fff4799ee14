// Package ebipilot is what a game imports to offer more than ebipilot can see
// by itself: commands of its own, named views of its state, events, and a
// say in whose input it gets.
//
// No game has to import it. The package uses only the standard library and
// opens nothing; on the stock engine, or with the release build tag, whatever
// a game registers is simply never called.
package ebipilot

import (
	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/state"
)

// CommandContext is one call of a custom command. Request returns the caller's
// text. Respond answers it, during the handler or later and from any
// goroutine; only the first answer counts.
type CommandContext = registry.CommandContext

// Register adds a custom command, or replaces the one of that name. The
// handler runs between two ticks, on the goroutine that calls Update, so it
// may use the game's state freely. If it panics, its caller gets an error and
// the game goes on.
//
// Register panics if name is empty or handler is nil.
func Register(name string, handler func(CommandContext)) {
	if name == "" || handler == nil {
		panic("ebipilot: Register needs a name and a handler")
	}
	registry.AddCommand(name, handler)
}

// Unregister removes a custom command, or the exporter that ".state.NAME"
// stands for, and reports whether there was one.
func Unregister(name string) bool { return registry.RemoveCommand(name) }

// ListCustomCommands returns the custom commands' names, sorted, with
// ".state.NAME" for each state exporter.
func ListCustomCommands() []string { return registry.CommandNames() }

// GetCustomCommand returns the handler of a name in [ListCustomCommands], or
// nil. An exporter's handler takes a path and responds with its JSON, or with
// "error: " and the cause.
func GetCustomCommand(name string) func(CommandContext) {
	if handler := registry.Command(name); handler != nil {
		return handler
	}
	exporter, ok := registry.ExporterForCommand(name)
	if !ok {
		return nil
	}
	if _, exists := registry.Exporter(exporter); !exists {
		return nil
	}
	return exporterHandler(exporter)
}

func exporterHandler(exporter string) func(CommandContext) {
	return func(c CommandContext) {
		response, err := state.ReadExporter(exporter, c.Request())
		if err != nil {
			response = "error: " + err.Error()
		}
		c.Respond(response)
	}
}

// RegisterStateExporter makes root readable as "state --name NAME" and as the
// path @NAME, replacing any exporter of that name. Pass a pointer, so that
// reads see the value as it is then. For a computed view, pass a func() T or a
// func() (T, error), which is called between ticks for each read.
//
// RegisterStateExporter panics if name is empty or root is another kind of func.
func RegisterStateExporter(name string, root any) {
	if name == "" {
		panic("ebipilot: RegisterStateExporter needs a name")
	}
	registry.AddExporter(name, root)
}

// Emit records a game event with the current tick, for "ebipilot events" to
// list and for the condition event("NAME") to wait for. value, which may be
// nil, is copied at once. Any goroutine may call it. Without the agent it does
// nothing.
func Emit(name string, value any) {
	if !registry.EventsEnabled() {
		return
	}
	data, _, err := state.Path{}.Snapshot(value, state.Limits{})
	if err != nil {
		// A value that cannot be read must not cost the game its event.
		data = []byte("null")
	}
	registry.AddEvent(name, data)
}

// ErrPathNotFound matches, through errors.Is, the error for a state path that
// leads nowhere.
var ErrPathNotFound = state.ErrPathNotFound

// StateQueryPath is a parsed state path.
type StateQueryPath struct {
	path state.Path
	err  error
}

// ParseStateQueryPath reads a path such as "player.items[0].name". If the path
// is malformed, Query says so.
func ParseStateQueryPath(path string) StateQueryPath {
	p, err := state.ParsePath(path)
	return StateQueryPath{path: p, err: err}
}

// Query returns the Go value at the path, starting from root.
func (p StateQueryPath) Query(root any) (any, error) {
	if p.err != nil {
		return nil, p.err
	}
	return p.path.Query(root)
}

// Mode says whose input the game sees.
type Mode = inputmode.Mode

// The input modes.
const (
	// InjectionFallback, the default, merges injected and real input key by key.
	InjectionFallback = inputmode.InjectionFallback
	// InjectionOnly hides the real devices from the game.
	InjectionOnly = inputmode.InjectionOnly
	// Passthrough gives the game the real devices alone. Input verbs fail.
	Passthrough = inputmode.Passthrough
)

// SetMode changes the input mode from the next tick on.
func SetMode(mode Mode) { inputmode.Set(mode) }

// GetMode returns the input mode.
func GetMode() Mode { return inputmode.Get() }
