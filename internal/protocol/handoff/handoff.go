// Package handoff is the private channel between a launched game and its owner.
//
// The owner listens on a socket and names it, with the launch options, in an
// environment variable. The game connects while its packages initialise and
// reports on its life, one JSON Event a line. The owner never writes: the
// connection closing tells the game that its owner is gone, on every platform
// and however the owner ended.
package handoff

import (
	"os"
	"runtime"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// Env is the environment variable that carries a Config as JSON.
const Env = "EBIPILOT_LAUNCH"

// EnvHeadless overrides, with 1 or 0, whether a game started by hand is headless.
const EnvHeadless = "EBIPILOT_HEADLESS"

// HasDisplay reports whether a game started from this process can open a window.
func HasDisplay() bool { return runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" }

// Config is what an owner tells the game that it starts.
type Config struct {
	OwnerSocket string `json:"owner_socket"`
	RuntimeDir  string `json:"runtime_dir"`
	Socket      string `json:"socket,omitempty"` // Empty for the default path.
	Log         string `json:"log"`              // The file behind the game's stdout and stderr.
	Name        string `json:"name,omitempty"`
	Paused      bool   `json:"paused,omitempty"`
	Headless    bool   `json:"headless,omitempty"`
	GPU         bool   `json:"gpu,omitempty"`
	Width       int    `json:"width,omitempty"` // With Height, the window's first size; 0 leaves it to the game.
	Height      int    `json:"height,omitempty"`

	RenderAll bool `json:"render_all,omitempty"`
	SkipDraw  bool `json:"skip_draw,omitempty"`

	// Desktop has what the game is told from the start, whatever is so.
	Desktop virtual.View `json:"desktop"`
	// Journal is the file to play, as far as it has anything, and then to add to.
	Journal string `json:"journal,omitempty"`
	// Trace, if set, is a file to add every tick's state and picture to.
	Trace string `json:"trace,omitempty"`
	// Control is the socket on which the owner answers verbs, and History the
	// file in which it keeps checkpoints.
	Control string `json:"control,omitempty"`
	History string `json:"history,omitempty"`
}

// Stage is a point in a game's life.
type Stage string

// The stages, in the order that a game passes them.
const (
	Hello   Stage = "hello"   // The process has started: PID, Protocol, Release, Seeded.
	Ready   Stage = "ready"   // The first frame is drawn: Socket.
	Failed  Stage = "failed"  // It never will be: Message.
	Exiting Stage = "exiting" // A client has asked the game to exit.
	Ended   Stage = "ended"   // RunGame is returning: Message.
)

// Event is one report from a game to its owner.
type Event struct {
	Stage    Stage        `json:"stage"`
	PID      int          `json:"pid,omitempty"`
	Protocol int          `json:"protocol,omitempty"`
	Release  string       `json:"release,omitempty"`
	Seeded   *Determinism `json:"seeded,omitempty"` // Nil from a release that keeps no journal.
	Socket   string       `json:"socket,omitempty"`
	Message  string       `json:"message,omitempty"`
	Stack    string       `json:"stack,omitempty"`
	// Cause is set with Ended, and with Failed for a panic. Release 0.3.0 sends none.
	Cause *rpc.Cause `json:"cause,omitempty"`
}
