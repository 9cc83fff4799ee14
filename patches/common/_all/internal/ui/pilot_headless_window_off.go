// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package ui

// pilotWindow returns actual, as this build always has a window.
func pilotWindow(actual Window) Window {
	return actual
}
