// Package version identifies this copy of ebipilot.
package version

const (
	// Release is the version of the command, the testkit and the agent.
	Release = "0.3.0"

	// Protocol changes when an owner and a game of different releases can no
	// longer work together. New methods and fields do not change it.
	Protocol = 1

	// Module is ebipilot's module path.
	Module = "github.com/ebipilot/ebipilot"

	// EngineModule is Ebitengine's module path.
	EngineModule = "github.com/hajimehoshi/ebiten/v2"
)
