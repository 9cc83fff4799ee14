package library

import (
	"github.com/ebipilot/ebipilot"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/state"
)

// This file repeats package ebipilot, so that one import does for a game that was written for autoebiten.

// CommandContext is [ebipilot.CommandContext].
type CommandContext = ebipilot.CommandContext

// Register is [ebipilot.Register].
func Register(name string, handler func(CommandContext)) { ebipilot.Register(name, handler) }

// Unregister is [ebipilot.Unregister].
func Unregister(name string) bool { return ebipilot.Unregister(name) }

// ListCustomCommands is [ebipilot.ListCustomCommands].
func ListCustomCommands() []string { return ebipilot.ListCustomCommands() }

// GetCustomCommand is [ebipilot.GetCustomCommand].
func GetCustomCommand(name string) func(CommandContext) { return ebipilot.GetCustomCommand(name) }

// RegisterStateExporter is [ebipilot.RegisterStateExporter].
func RegisterStateExporter(name string, root any) { ebipilot.RegisterStateExporter(name, root) }

// StateExporterPathPrefix starts the name under which an exporter is listed among the custom commands.
const StateExporterPathPrefix = registry.ExporterPrefix

// ErrPathNotFound is [ebipilot.ErrPathNotFound].
var ErrPathNotFound = ebipilot.ErrPathNotFound

// StateQueryPath is [ebipilot.StateQueryPath].
type StateQueryPath = ebipilot.StateQueryPath

// ParseStateQueryPath reads a path such as "player.items[0].name". Unlike
// [ebipilot.ParseStateQueryPath], it reports a malformed path at once.
func ParseStateQueryPath(path string) (*StateQueryPath, error) {
	if _, err := state.ParsePath(path); err != nil {
		return nil, err
	}
	parsed := ebipilot.ParseStateQueryPath(path)
	return &parsed, nil
}

// Mode says whose input the game sees.
type Mode = ebipilot.Mode

// The input modes, which package ebipilot describes.
const (
	InjectionFallback = ebipilot.InjectionFallback
	InjectionOnly     = ebipilot.InjectionOnly
	Passthrough       = ebipilot.Passthrough
)

// SetMode is [ebipilot.SetMode].
func SetMode(mode Mode) { ebipilot.SetMode(mode) }

// GetMode is [ebipilot.GetMode].
func GetMode() Mode { return ebipilot.GetMode() }
