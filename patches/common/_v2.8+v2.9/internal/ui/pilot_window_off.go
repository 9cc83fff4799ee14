// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package ui

// These are the hooks of a build that always has a window. pilot_headless_linux.go says what each is for.

const pilotSurfaceless = false

func (u *UserInterface) pilotWindowPosition() (x, y int, ok bool) {
	return 0, 0, false
}

func (u *UserInterface) pilotKeyName(Key) string {
	return ""
}

func pilotIsMinimized() bool {
	return false
}

func (u *UserInterface) pilotMinimize() {
}

func (u *UserInterface) pilotRestore() {
}
