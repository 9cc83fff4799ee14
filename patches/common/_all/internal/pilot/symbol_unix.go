// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux) && !android && !ios && !nintendosdk && !playstation5

package pilot

import "github.com/ebitengine/purego"

// findOpenGLFunction returns the address of a function in the library that the driver has loaded.
func findOpenGLFunction(name string) (uintptr, error) {
	return purego.Dlsym(purego.RTLD_DEFAULT, name)
}
