// Package determinism is the agent's side of a game's seeded randomness and its clock
// of ticks. Both live in the standard library, as package overlay changes it. In
// a game that was built without that, the functions here do nothing.
package determinism

import (
	"time"
	_ "unsafe" // For linkname.

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// movesClock tells the patched runtime, at link time, that this package is there.
//
//go:linkname movesClock runtime.pilotAgent
var movesClock uint8 = 1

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

var std = func() control {
	hook, patched := any(time.Sunday).(interface{ EbipilotControl() any })
	if !patched || movesClock == 0 {
		return nil
	}
	c, _ := hook.EbipilotControl().(control)
	return c
}()

// Current returns what is under control in this process.
func Current() (s handoff.Determinism) {
	if std != nil {
		var seed uint64
		seed, s.Random, s.Crypto, s.Clock = std.Settings()
		s.Seed = int64(seed)
	}
	return s
}

// Begin is called as RunGame starts. From then on, the game's own code runs
// only between Enter and Leave.
func Begin() {
	if std != nil {
		std.Leave()
		std.Begin()
	}
}

// Enter gives the calling goroutine the random numbers that main had, and lets
// it move the clock by sleeping.
func Enter() {
	if std != nil {
		std.Enter()
	}
}

// Leave undoes Enter, and waits for the game's other goroutines to block.
func Leave() {
	if std != nil {
		std.Leave()
	}
}

// Tick moves the clock on by one tick, and fires the timers that are due.
func Tick(period time.Duration) {
	if std != nil {
		std.Tick(period)
	}
}

// SetPaced says whether the game's own waiting is to take real time as well.
func SetPaced(paced bool) {
	if std != nil {
		std.SetPaced(paced)
	}
}

// Freed returns how many of the game's goroutines were busy for so long that
// Leave and Tick no longer wait for them.
func Freed() int {
	if std == nil {
		return 0
	}
	return std.Freed()
}

// Prints returns a number that changes when Go code writes to standard output or
// error. ok is false if that is not known.
func Prints() (n uint32, ok bool) {
	if std == nil {
		return 0, false
	}
	return std.Prints()
}
