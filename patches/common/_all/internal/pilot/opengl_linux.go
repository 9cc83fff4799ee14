// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package pilot

import (
	"slices"
	"sync"

	"github.com/ebitengine/purego"
)

// openGL is a kind of OpenGL that the engine can render with.
type openGL struct {
	name string
	// load returns the library that has its functions.
	load func() (uintptr, error)
	// api and renderableBit are what EGL calls it when binding an API and when choosing a configuration.
	api           uint32
	renderableBit int32
	major, minor  int32
}

// openGLKinds has the kinds and versions that the stock engine asks for, in the order that it prefers them.
var openGLKinds = []*openGL{
	{
		name:          "OpenGL ES 3",
		load:          lazyLibrary("libGLESv2.so.2"),
		api:           eglOpenGLESAPI,
		renderableBit: eglOpenGLES3Bit,
		major:         3,
	},
	{
		name:          "OpenGL 3.2",
		load:          lazyLibrary("libGL.so.1"),
		api:           eglOpenGLAPI,
		renderableBit: eglOpenGLBit,
		major:         3,
		minor:         2,
	},
}

// lazyLibrary returns a function that loads a library once, so that a kind which is not needed costs nothing.
func lazyLibrary(name string) func() (uintptr, error) {
	return sync.OnceValues(func() (uintptr, error) {
		return purego.Dlopen(name, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	})
}

func (g *openGL) loads() bool {
	_, err := g.load()
	return err == nil
}

// loadAnyOpenGL returns the error of the preferred kind if no kind has a library.
func loadAnyOpenGL() error {
	if slices.ContainsFunc(openGLKinds, (*openGL).loads) {
		return nil
	}
	_, err := openGLKinds[0].load()
	return err
}

// Library returns the library of the Surface's kind of OpenGL, or 0 if there is no Surface.
func Library() (library uintptr, isES bool) {
	if theSurface == nil {
		return 0, false
	}
	// There would be no Surface if this had failed.
	library, _ = theSurface.kind.load()
	return library, theSurface.kind.api == eglOpenGLESAPI
}
