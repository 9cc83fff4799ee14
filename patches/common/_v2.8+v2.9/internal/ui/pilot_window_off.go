// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package ui

// These are the hooks of a build that always has a window. pilot_headless_linux.go says what each is for.

const pilotSurfaceless = false

func (u *UserInterface) pilotKeyName(Key) string {
	return ""
}
