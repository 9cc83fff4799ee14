// Package gameproc is what the agent knows of the process that it runs in, also before
// RunGame is called: how the game was launched, its owner, its files and its socket.
package gameproc

import (
	"cmp"
	"encoding/json"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/clipboard"
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/page"
	"github.com/ebipilot/ebipilot/internal/game/provenance"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/game/sound"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// keptVibrations is how many of the latest vibrations are kept.
const keptVibrations = 100

// Process is a game's process. This returns the real one, and a test fills in its own.
// The exported fields do not change once the game runs, except in Rejoin. Any goroutine may call a
// method, unless its comment says otherwise.
type Process struct {
	Config handoff.Config
	// Owner gets the reports of the game's life. It is nil for a game started by hand.
	Owner io.Writer

	// Page is nil unless the game is in a browser.
	Page *page.Page
	// Files is how the agent reaches the user's files.
	Files hostfiles.Files

	// LibraryMode is set if the game is on the stock engine, and calls the agent through module library.
	LibraryMode bool

	// Log has the game's output. If it is nil, LogErr says why.
	Log    *gamelog.Log
	LogErr error
	// Journal, Trace and Lockstep are nil unless the owner has asked for them. They belong to the game loop.
	Journal  *journal.Writer
	Trace    *trace.Writer
	Lockstep *trace.Link
	// Takes is nil unless the owner has asked about random numbers.
	Takes *provenance.Takes

	// Clipboard is virtual from the start in a headless game.
	Clipboard clipboard.Board

	// Rendering has the figures of the game's rendering.
	Rendering renderqueue.Meter
	// Forks counts the snapshots that may have been taken of the process.
	Forks atomic.Int64
	// Churn follows the images that the game makes.
	Churn images.Churn
	// Images counts the draws, and the bytes of the images.
	Images images.Counter
	// DropsAtDriver is set if a benchmark has asked for all rendering to be thrown away.
	DropsAtDriver bool
	// SystemDriver is set if the game, even if it is headless, renders with the driver that the engine chooses.
	SystemDriver bool

	// These stand for what is global in a real process.
	Runtime   determinism.Runtime
	Mode      replay.ModeSetting
	Questions *feedback.Questions
	Stderr    io.Writer
	// Abort ends the process with status 1.
	Abort func()

	// past is what Journal held at launch, until TakePast is called.
	past *journal.Journal

	tick       atomic.Pointer[func() int64]
	socket     atomic.Pointer[Socket]
	sound      atomic.Pointer[sound.Device]
	pinned     atomic.Pointer[virtual.View]
	snapshots  atomic.Pointer[rpc.Snapshots]
	fineCursor atomic.Bool

	vibrationsMu sync.Mutex
	vibrations   []rpc.Vibration
}

// Launched reports whether the game has an owner.
func (p *Process) Launched() bool { return p.Owner != nil }

// Report tells the owner, if there is one, what has happened.
func (p *Process) Report(event handoff.Event) {
	if p.Launched() {
		// If this fails the owner is gone, which watchOwner sees to.
		_ = json.NewEncoder(p.Owner).Encode(event)
	}
}

// SetTickSource says where Tick is to get its answer from now on.
func (p *Process) SetTickSource(tick func() int64) { p.tick.Store(&tick) }

// Tick returns the last tick that was started, which is 0 before RunGame.
func (p *Process) Tick() int64 {
	if tick := p.tick.Load(); tick != nil {
		return (*tick)()
	}
	return 0
}

// Pin sets the parts of the view that the game is told in place of the real ones.
func (p *Process) Pin(view virtual.View) { p.pinned.Store(&view) }

// Pinned returns what Pin was last given.
func (p *Process) Pinned() virtual.View {
	if view := p.pinned.Load(); view != nil {
		return *view
	}
	return virtual.View{}
}

// NoteFineCursor notes that the game has asked where within a pixel the cursor is.
func (p *Process) NoteFineCursor() { p.fineCursor.Store(true) }

// ReadsFineCursor reports whether NoteFineCursor has been called.
func (p *Process) ReadsFineCursor() bool { return p.fineCursor.Load() }

// HasSoundDevice reports whether the game's sound is played by ticks, as it is when
// the agent sets the pace from the start.
func (p *Process) HasSoundDevice() bool { return !p.LibraryMode && (p.Launched() || p.Config.Headless) }

// NewSoundDevice returns the game's device, or nil if it is to have the real one.
func (p *Process) NewSoundDevice(sampleRate int, open sound.OpenSpeaker) *sound.Device {
	if !p.HasSoundDevice() {
		return nil
	}
	device := sound.NewDevice(sampleRate, p.Tick, open)
	p.sound.Store(device)
	return device
}

// SoundDevice returns the device that NewSoundDevice last made, or nil.
func (p *Process) SoundDevice() *sound.Device { return p.sound.Load() }

// Vibrate notes a request to vibrate a virtual gamepad or, with the id -1, the device.
func (p *Process) Vibrate(gamepad int, duration time.Duration, strong, weak float64) {
	p.vibrationsMu.Lock()
	defer p.vibrationsMu.Unlock()
	if len(p.vibrations) == keptVibrations {
		p.vibrations = p.vibrations[1:]
	}
	p.vibrations = append(p.vibrations, rpc.Vibration{
		Tick:       p.Tick(),
		Gamepad:    gamepad,
		DurationMS: float64(duration) / float64(time.Millisecond),
		Strong:     replay.Finite(strong),
		Weak:       replay.Finite(weak),
	})
}

// Vibrations returns the latest requests to vibrate. The list is never nil.
func (p *Process) Vibrations() []rpc.Vibration {
	p.vibrationsMu.Lock()
	defer p.vibrationsMu.Unlock()
	return append([]rpc.Vibration{}, p.vibrations...)
}

// EngineVersion returns the version of Ebitengine in this program, or "unknown".
func EngineVersion() string { return engineVersion() }

var engineVersion = sync.OnceValue(func() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return cmp.Or(protocol.EngineVersion(info), "unknown")
})
