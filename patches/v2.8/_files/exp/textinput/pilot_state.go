// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package textinput

// These name the types that differ between versions.
type (
	pilotState  = State
	pilotStates = chan State
	pilotTick   = uint64
)
