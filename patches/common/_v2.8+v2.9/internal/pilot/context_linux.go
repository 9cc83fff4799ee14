// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package pilot

// The OpenGL driver of v2.8 and v2.9 knows only GLFW's windows. The functions here stand in
// for its two calls to a window, once there is a Surface.

// MakeContextCurrent binds the Surface, or else calls windowed.
func MakeContextCurrent(windowed func() error) error {
	if theSurface != nil {
		return theSurface.MakeContextCurrent()
	}
	return windowed()
}

// SwapBuffers calls windowed unless there is a Surface.
func SwapBuffers(windowed func() error) error {
	if theSurface != nil {
		return nil
	}
	return windowed()
}
