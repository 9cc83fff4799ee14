// Package determinism is the agent's side of a game's seeded randomness and its clock
// of ticks. Both live in the standard library, as package overlay changes it. In
// a game that was built without the overlay, the functions here do nothing.
package determinism

import (
	"time"
	_ "unsafe" // A linkname directive needs this import.

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// agentLevel tells the patched runtime, at link time, that this package moves the clock and ends replays.
//
//go:linkname agentLevel runtime.pilotAgent
var agentLevel uint8 = 2

// control is the handle that the overlay adds to package time.
type control interface {
	Settings() (seed uint64, random, crypto, clock bool)
	Enter()
	Leave()
	Begin()
	Tick(period time.Duration)
	SetPaced(bool)
	Freed() int
	Prints() (uint32, bool)
}

// fileControl is the part of the handle that the overlay of 0.3.0 lacks.
type fileControl interface {
	ControlsFiles() bool
	EndReplay()
}

// overlay is nil in a game that was built with the stock standard library. It is also nil if
// the handle is of another shape, which checkOverlay allows only with nothing under control.
var overlay, _ = overlayHandle().(control)

// overlayHandle returns the overlay's handle, or nil if there is no overlay. It uses a type
// assertion, as this package must also compile against the stock standard library.
func overlayHandle() any {
	hook, patched := any(time.Sunday).(interface{ EbipilotControl() any })
	// Reading agentLevel keeps the linker from dropping it.
	if !patched || agentLevel == 0 {
		return nil
	}
	return hook.EbipilotControl()
}

// Current returns what is under control in this process.
func Current() handoff.Determinism {
	if overlay == nil {
		return handoff.Determinism{}
	}
	seed, random, crypto, clock := overlay.Settings()
	files, hasFiles := overlay.(fileControl)
	_, hasDate := overlay.(dateControl)
	return handoff.Determinism{
		Seed:   int64(seed),
		Random: random,
		Crypto: crypto,
		Clock:  clock,
		Files:  hasFiles && files.ControlsFiles(),
		Date:   hasDate && clock,
	}
}

// EndReplay says that the game has had all the input that it was launched with. Unless it is
// in a sandbox, the files that it changes from now on are the real ones.
func EndReplay() {
	if files, ok := overlay.(fileControl); ok {
		files.EndReplay()
	}
}

// Begin is called as RunGame starts. From then on, the game's own code runs
// only between Enter and Leave.
func Begin() {
	betweenCalls.Store(true)
	if overlay != nil {
		overlay.Leave()
		overlay.Begin()
	}
}

// Enter gives the calling goroutine the random numbers that main had, and lets
// it move the clock by sleeping.
func Enter() {
	callsEntered.Add(1)
	betweenCalls.Store(false)
	if overlay != nil {
		overlay.Enter()
	}
}

// Leave undoes Enter, and waits for the game's other goroutines to block.
func Leave() {
	betweenCalls.Store(true)
	if overlay != nil {
		overlay.Leave()
	}
}

// Tick moves the clock on by one tick, and fires the timers that are due.
func Tick(period time.Duration) {
	if overlay != nil {
		overlay.Tick(period)
	}
}

// SetPaced says whether the game's own waiting is to take real time as well.
func SetPaced(paced bool) {
	if overlay != nil {
		overlay.SetPaced(paced)
	}
}

// Freed returns how many of the game's goroutines were busy for so long that
// Leave and Tick no longer wait for them.
func Freed() int {
	if overlay == nil {
		return 0
	}
	return overlay.Freed()
}

// Prints returns a number that changes when Go code writes to standard output or
// error. ok is false if that is not known.
func Prints() (n uint32, ok bool) {
	if overlay == nil {
		return 0, false
	}
	return overlay.Prints()
}
