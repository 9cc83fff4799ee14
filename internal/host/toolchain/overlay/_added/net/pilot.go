// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package net

import "runtime"

// pilotNoteAddress notes that an address is being dialled or listened on.
func pilotNoteAddress(address string) {
	runtime.PilotNoteUse(runtime.PilotUsesNetwork, address)
}
