// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import "runtime"

// Used returns what the game has used of the world outside it, and whether that is kept. Any
// goroutine may call it. Its name and signature must not change.
func (pilotControl) Used() (crypto bool, read, written, network []string, kept bool) {
	read = runtime.PilotUsed(runtime.PilotReadsFile)
	written = runtime.PilotUsed(runtime.PilotWritesFile)
	network = runtime.PilotUsed(runtime.PilotUsesNetwork)
	return runtime.PilotUsedCrypto(), read, written, network, runtime.PilotNotesUses()
}

// Drawn returns how many random numbers the lead has drawn from the seed. The game loop's goroutine
// calls it. Its name and signature must not change.
func (pilotControl) Drawn() uint64 {
	return runtime.PilotDrawn()
}

// Allocations returns how many allocations the game's methods have made, and whether that is known.
// The game loop's goroutine calls it. Its name and signature must not change.
func (pilotControl) Allocations() (n uint64, known bool) {
	return runtime.PilotAllocations()
}
