// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && !nintendosdk && !playstation5

package pilot

import "golang.org/x/sys/windows"

// findOpenGLFunction returns the address of a function of OpenGL 1.1, which the system's library has.
func findOpenGLFunction(name string) (uintptr, error) {
	function := windows.NewLazySystemDLL("opengl32").NewProc(name)
	if err := function.Find(); err != nil {
		return 0, err
	}
	return function.Addr(), nil
}
