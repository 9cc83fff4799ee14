package registry

import (
	"slices"
	"strings"
	"sync"
)

// ExporterPrefix starts the name under which each state exporter also answers as
// a command, with a path as its request.
const ExporterPrefix = ".state."

// CommandContext is one call of a custom command.
type CommandContext interface {
	// Request returns the caller's text, which may be empty.
	Request() string
	// Respond answers the caller. Any goroutine may call it, during the
	// handler or later. Only the first answer counts.
	Respond(response string)
}

var (
	commandsMu sync.Mutex
	commands   = map[string]func(CommandContext){}
)

// AddCommand adds a command, or replaces the one of that name.
func AddCommand(name string, handler func(CommandContext)) {
	commandsMu.Lock()
	defer commandsMu.Unlock()
	commands[name] = handler
}

// RemoveCommand removes the command of a name or, if there is none, the exporter that the
// name stands for. It reports whether there was either.
func RemoveCommand(name string) bool {
	commandsMu.Lock()
	defer commandsMu.Unlock()
	if _, ok := commands[name]; ok {
		delete(commands, name)
		return true
	}
	exporter, ok := ExporterForCommand(name)
	if !ok {
		return false
	}
	return RemoveExporter(exporter)
}

// Command returns the handler that was added under name, or nil. An exporter has none.
func Command(name string) func(CommandContext) {
	commandsMu.Lock()
	defer commandsMu.Unlock()
	return commands[name]
}

// ExporterForCommand returns NAME for the command ".state.NAME", whether or not there is
// an exporter of that name.
func ExporterForCommand(name string) (exporter string, ok bool) {
	return strings.CutPrefix(name, ExporterPrefix)
}

// CommandNames returns every command, with ".state.NAME" for each exporter, sorted. It is
// never nil.
func CommandNames() []string {
	names := []string{}
	for _, exporter := range ExporterNames() {
		names = append(names, ExporterPrefix+exporter)
	}
	commandsMu.Lock()
	defer commandsMu.Unlock()
	for name := range commands {
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
