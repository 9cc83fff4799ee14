// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package pilot

// NoteRenderer does nothing on this platform.
func NoteRenderer() {
}

// Renderer returns "": only the graphics library's name is known here.
func Renderer() string {
	return ""
}
