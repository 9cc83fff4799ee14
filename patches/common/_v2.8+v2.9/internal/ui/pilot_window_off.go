// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package ui

const pilotSurfaceless = false

func (u *UserInterface) pilotWindowPosition() (x, y int, ok bool) {
	return 0, 0, false
}

func (u *UserInterface) pilotKeyName(Key) string {
	return ""
}
