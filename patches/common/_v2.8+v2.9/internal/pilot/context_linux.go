// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package pilot

// MakeContextCurrent binds the Surface, or else calls windowed. The OpenGL driver of v2.8 and v2.9
// knows only GLFW's windows.
func MakeContextCurrent(windowed func() error) error {
	if theSurface != nil {
		return theSurface.MakeContextCurrent()
	}
	return windowed()
}
