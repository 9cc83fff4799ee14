// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

// pilotAtRest is set once the game's goroutines have been found at rest, and cleared when anything
// may wake them. It spares each map that the agent reads a look at every goroutine.
var pilotAtRest atomic.Bool

// SetUnwatched says whether the race detector is to ignore the calling goroutine.
func (pilotControl) SetUnwatched(unwatched bool) (was bool) {
	return runtime.PilotSetUnwatched(unwatched)
}

// UseMap calls use at a moment when no other goroutine can write to the map m, and reports whether
// there was one. use must neither block nor panic.
func (pilotControl) UseMap(m unsafe.Pointer, use func()) bool {
	// A goroutine that does nothing but write to a map is outside it in about one try of three.
	const maxTries = 10_000

	if pilotAtRest.Load() || runtime.PilotAtRest() {
		// What the lead does next may wake the others.
		pilotAtRest.Store(!runtime.PilotIsLead() && !runtime.PilotIsWorker())
		use()
		return true
	}
	for range maxTries {
		if runtime.PilotTryMap(m, use) {
			return true
		}
		runtime.Gosched()
	}
	return false
}
