// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import "runtime"

// pilotControl is the agent's handle on the overlay. Agents that are committed in games look for
// the methods in this file, so their names and signatures must not change.
type pilotControl struct{}

// EbipilotControl returns the agent's handle. The agent finds this method by a type assertion,
// since it must also compile against the standard library as it is.
func (Weekday) EbipilotControl() any {
	return pilotControl{}
}

// Settings returns what is under control. Any goroutine may call it.
func (pilotControl) Settings() (seed uint64, random, crypto, clock bool) {
	settings := runtime.Pilot()
	return settings.Seed, settings.Random, settings.Crypto, settings.Clock
}

// ControlsFiles reports whether the game's files are under control. Any goroutine may call it.
func (pilotControl) ControlsFiles() bool {
	return runtime.Pilot().Files
}

// EndReplay says that the game has had all the input that it was launched with.
func (pilotControl) EndReplay() {
	runtime.PilotEndReplay()
}

// Enter makes the calling goroutine the lead, before it calls one of the game's methods.
func (pilotControl) Enter() {
	runtime.PilotTakeLead()
	pilotAtRest.Store(false)
	pilotClock.reads = 0
	pilotClock.sleeps = 0
}

// Leave undoes Enter, and waits for the workers to come to rest.
func (pilotControl) Leave() {
	runtime.PilotDropLead()
	pilotWaitForWorkers()
}

// Begin makes the first tick count from the present. The game loop's goroutine calls it.
func (pilotControl) Begin() {
	pilotClock.tickStart = pilotClock.now.Load()
}

// Tick starts the next tick a period after the last one started, or at once if the game has
// slept for longer than that. The game loop's goroutine calls it.
func (pilotControl) Tick(period Duration) {
	if !pilotOn {
		return
	}
	pilotAtRest.Store(false)
	pilotAdvance(pilotClock.tickStart + int64(period))
	pilotClock.tickStart = pilotClock.now.Load()
}

// SetPaced says whether the game's waiting is to take real time too. Any goroutine may call it.
func (pilotControl) SetPaced(paced bool) {
	pilotClock.paced.Store(paced)
}

// Freed returns how many workers the clock has stopped waiting for. Any goroutine may call it.
func (pilotControl) Freed() int {
	return runtime.PilotAbandoned()
}

// Prints returns a number that changes when Go code prints, and true, which the overlay of
// an earlier release did not on Windows. Any goroutine may call it.
func (pilotControl) Prints() (uint32, bool) {
	return runtime.PilotPrints(), true
}

// Elapsed returns how far the game's clock has moved, and whether the game has a clock of its
// own. Any goroutine may call it.
func (pilotControl) Elapsed() (Duration, bool) {
	return Duration(pilotClock.now.Load()), pilotOn
}

// Delegate has call run f on another goroutine, which leads meanwhile if the caller is the lead.
// A worker runs f itself, as its random numbers cannot be lent. Any goroutine may call it.
func (pilotControl) Delegate(call func(func()), f func()) {
	switch {
	case runtime.PilotIsWorker():
		f()
	case runtime.PilotIsLead():
		call(func() {
			runtime.PilotTakeLead()
			f()
		})
		runtime.PilotTakeLead()
	default:
		call(f)
	}
}
