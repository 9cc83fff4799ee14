// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import "internal/runtime/atomic"

// pilotPrints counts the writes to standard output and error, with or without a seed. It spares
// the agent a system call in every tick to see whether the game has printed.
var pilotPrints atomic.Uint32

// PilotPrint notes a write to standard output or error.
//
//go:nosplit
func PilotPrint() {
	pilotPrints.Add(1)
}

// PilotPrints returns a number that changes when Go code prints.
func PilotPrints() uint32 {
	return pilotPrints.Load()
}
