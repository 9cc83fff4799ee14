// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package textinput

func pilotStart(system func() (pilotStates, func())) (pilotStates, func()) {
	return system()
}
