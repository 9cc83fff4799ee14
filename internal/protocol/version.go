package protocol

import "cmp"

const (
	// Release is the version of the command, the testkit and the agent.
	Release = "0.4.0"

	// Version changes when an owner and a game of different releases can no
	// longer work together. New methods and fields do not change it.
	Version = 1

	// Module is ebipilot's module path.
	Module = "github.com/ebipilot/ebipilot"

	// EngineModule is Ebitengine's module path.
	EngineModule = "github.com/hajimehoshi/ebiten/v2"
	// EtxtModule is a text library that draws each glyph as an image, so that the engine sees no string.
	EtxtModule = "github.com/tinne26/etxt"
	// DesignClipboardModule is a library that reaches the clipboard through the system's own API.
	DesignClipboardModule = "golang.design/x/clipboard"
	// AtottoClipboardModule is a library that reaches the clipboard mostly through programs such as xclip.
	AtottoClipboardModule = "github.com/atotto/clipboard"
)

// HookedModules lists the libraries of which a game is built with a copy that has hooks.
var HookedModules = []string{EtxtModule, DesignClipboardModule, AtottoClipboardModule}

// VersionText is what the verb version prints. game is empty if there is none.
func VersionText(command, game string) string {
	return "CLI version:    " + command + "\nGame version:   " + cmp.Or(game, "not connected")
}
