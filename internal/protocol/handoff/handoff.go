// Package handoff is the private channel between a launched game and its owner.
//
// The owner listens on a socket and names it, with the launch options, in an
// environment variable. The game connects while its packages initialise and
// reports on its life, one JSON Event a line. The owner never writes there: the
// connection closing tells the game that its owner is gone, on every platform
// and however the owner ended.
package handoff

import (
	"os"
	"runtime"

	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// Env is the environment variable that carries a Config as JSON.
const Env = "EBIPILOT_LAUNCH"

// EnvHeadless overrides, with 1 or 0, whether a game started by hand is headless.
const EnvHeadless = "EBIPILOT_HEADLESS"

// HasTestkit is set, before the engine initialises, in a program that has the testkit.
var HasTestkit bool

// HasDisplay reports whether a game started from this process can open a window.
func HasDisplay() bool { return runtime.GOOS != "linux" || os.Getenv("DISPLAY") != "" }

// Config is what an owner tells the game that it starts.
type Config struct {
	// Options are the launch options, without Args and Env, which the process has already.
	launch.Options

	// Width, Height, RenderAll and Desktop are the options size, render and desktop as
	// protocol 1 spells them. The game reads these, so that an owner of any release will do.
	Width     int          `json:"width,omitempty"`
	Height    int          `json:"height,omitempty"`
	RenderAll bool         `json:"render_all,omitempty"`
	Desktop   virtual.View `json:"desktop"`

	// FontFiles has the pixels of each of the option fonts' images that is a file, by its path.
	FontFiles map[string]Pixels `json:"font_files,omitempty"`

	Name     string `json:"name,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
	Headless bool   `json:"headless,omitempty"`

	OwnerSocket string `json:"owner_socket"`
	RuntimeDir  string `json:"runtime_dir"`
	// Socket is where the game is to listen. It is empty for the default path.
	Socket string `json:"socket,omitempty"`
	// Control is the socket on which the owner answers verbs.
	Control string `json:"control,omitempty"`

	// Log is the file behind the game's standard output and error.
	Log string `json:"log"`
	// Journal is the file to replay, as far as it has anything, and then to add to.
	Journal string `json:"journal,omitempty"`
	// Trace, if set, is a file to add every tick's state and picture to.
	Trace string `json:"trace,omitempty"`
	// Lockstep, if set, takes the place of that file in a game that knows of it and has a sandbox.
	Lockstep *trace.Lockstep `json:"lockstep,omitempty"`
	// Inquiry, if set, is what a replay is to follow for the verb why.
	Inquiry *inquiry.Subject `json:"inquiry,omitempty"`
	// History is the file in which the owner keeps checkpoints.
	History string `json:"history,omitempty"`
	// GoesBack asks for the work that makes going back quicker. Ignore has the paths that its hashes leave out.
	GoesBack bool     `json:"goes_back,omitempty"`
	Ignore   []string `json:"ignore,omitempty"`
	// SnapshotDir is the folder for the files of snapshots. If it is empty, NoSnapshots says why none is to be taken.
	SnapshotDir string `json:"snapshot_dir,omitempty"`
	NoSnapshots string `json:"no_snapshots,omitempty"`
	// BacklogDir is the folder for rendering that is put off. It should be on a disk, as the other folders may not be.
	BacklogDir string `json:"backlog_dir,omitempty"`
}

// Pixels identifies a picture.
type Pixels struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Checksum is the IEEE CRC-32 of the picture as premultiplied RGBA.
	Checksum uint32 `json:"checksum"`
}

// Stage is a point in a game's life.
type Stage string

// The stages, in the order that a game passes them.
const (
	// Hello says that the process has started. It comes with PID, Protocol, Release and Seeded.
	Hello Stage = "hello"
	// Ready says that the first frame is drawn. It comes with Socket.
	Ready Stage = "ready"
	// Failed says that no frame will be drawn. It comes with Message, and for a panic with Stack and Cause.
	Failed Stage = "failed"
	// Exiting says that a client has asked the game to exit.
	Exiting Stage = "exiting"
	// Ended says that RunGame is returning. It comes with Message and Cause.
	Ended Stage = "ended"
)

// CauseDiscarded comes with Ended from a game that has tried to read pixels which it was told to discard.
const CauseDiscarded rpc.CauseKind = "discarded"

// Event is one report from a game to its owner.
type Event struct {
	Stage    Stage  `json:"stage"`
	PID      int    `json:"pid,omitempty"`
	Protocol int    `json:"protocol,omitempty"`
	Release  string `json:"release,omitempty"`
	// Seeded is nil from a release that keeps no journal.
	Seeded  *Determinism `json:"seeded,omitempty"`
	Socket  string       `json:"socket,omitempty"`
	Message string       `json:"message,omitempty"`
	Stack   string       `json:"stack,omitempty"`
	// Cause is nil from release 0.3.0.
	Cause    *rpc.Cause `json:"cause,omitempty"`
	Snapshot *Snapshot  `json:"snapshot,omitempty"`
}
