// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package pilot

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebitengine/purego"
)

// These are the constants of EGL's headers.
const (
	eglPlatformSurfaceless = 0x31DD
	eglPlatformDevice      = 0x313F

	eglNone                = 0x3038
	eglSurfaceType         = 0x3033
	eglPbufferBit          = 0x0001
	eglRenderableType      = 0x3040
	eglOpenGLES3Bit        = 0x0040
	eglOpenGLBit           = 0x0008
	eglExtensions          = 0x3055
	eglHeight              = 0x3056
	eglWidth               = 0x3057
	eglOpenGLESAPI         = 0x30A0
	eglOpenGLAPI           = 0x30A2
	eglContextMajorVersion = 0x3098
	eglContextMinorVersion = 0x30FB
)

// egl has the functions of libEGL, once loadLibraries has run. Those that return a uint32
// return 0 if they fail.
var egl struct {
	getProcAddress       func(name string) uintptr
	queryString          func(display uintptr, name int32) string
	getError             func() int32
	getPlatformDisplay   func(platform uint32, native uintptr, attributes *uintptr) uintptr
	initialize           func(display uintptr, major, minor *int32) uint32
	bindAPI              func(api uint32) uint32
	chooseConfig         func(display uintptr, attributes *int32, configs *uintptr, size int32, count *int32) uint32
	createPbufferSurface func(display, config uintptr, attributes *int32) uintptr
	createContext        func(display, config, share uintptr, attributes *int32) uintptr
	makeCurrent          func(display, draw, read, context uintptr) uint32
}

// loadLibraries loads OpenGL and EGL without cgo, and fills egl.
func loadLibraries() error {
	if err := loadAnyOpenGL(); err != nil {
		return err
	}
	library, err := purego.Dlopen("libEGL.so.1", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return err
	}
	functions := map[string]any{
		"eglGetProcAddress":       &egl.getProcAddress,
		"eglQueryString":          &egl.queryString,
		"eglGetError":             &egl.getError,
		"eglGetPlatformDisplay":   &egl.getPlatformDisplay,
		"eglInitialize":           &egl.initialize,
		"eglBindAPI":              &egl.bindAPI,
		"eglChooseConfig":         &egl.chooseConfig,
		"eglCreatePbufferSurface": &egl.createPbufferSurface,
		"eglCreateContext":        &egl.createContext,
		"eglMakeCurrent":          &egl.makeCurrent,
	}
	for name, function := range functions {
		symbol, err := purego.Dlsym(library, name)
		if err != nil {
			return err
		}
		purego.RegisterFunc(function, symbol)
	}
	return nil
}

// eglDevices returns the rendering devices that EGL knows of, or nil if it cannot list them.
func eglDevices() []uintptr {
	const maxDevices = 32

	// An address alone does not say that a function may be called, so the extensions are
	// checked too. EGL_EXT_device_base is the older one, and includes the other.
	offered := strings.Fields(egl.queryString(0, eglExtensions))
	canList := slices.Contains(offered, "EGL_EXT_device_enumeration") || slices.Contains(offered, "EGL_EXT_device_base")
	symbol := egl.getProcAddress("eglQueryDevicesEXT")
	if symbol == 0 || !canList {
		return nil
	}
	var queryDevices func(size int32, devices *uintptr, count *int32) uint32
	purego.RegisterFunc(&queryDevices, symbol)
	devices := make([]uintptr, maxDevices)
	var count int32
	if queryDevices(maxDevices, &devices[0], &count) == 0 {
		return nil
	}
	return devices[:count]
}

// lastError returns the error of this thread's last call to EGL.
func lastError(doing string) error {
	return fmt.Errorf("EGL error %#x in %s", egl.getError(), doing)
}
