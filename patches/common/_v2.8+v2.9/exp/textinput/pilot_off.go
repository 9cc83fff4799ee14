// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package textinput

func pilotStart(states pilotStates, end func()) (pilotStates, func()) {
	return states, end
}
