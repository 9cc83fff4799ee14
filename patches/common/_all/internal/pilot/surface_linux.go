// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package pilot

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/rpc/agent"
	"github.com/ebitengine/purego"
)

const (
	eglPlatformSurfaceless = 0x31DD
	eglPlatformDevice      = 0x313F

	eglNone                 = 0x3038
	eglSurfaceType          = 0x3033
	eglPbufferBit           = 0x0001
	eglRenderableType       = 0x3040
	eglOpenGLES3Bit         = 0x0040
	eglExtensions           = 0x3055
	eglHeight               = 0x3056
	eglWidth                = 0x3057
	eglOpenGLESAPI          = 0x30A0
	eglContextClientVersion = 0x3098
)

const installHint = `install them with one of:
  Debian, Ubuntu: sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri
  Fedora:         sudo dnf install libglvnd-egl libglvnd-gles mesa-libEGL mesa-dri-drivers
  Arch:           sudo pacman -S libglvnd mesa`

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

// Surface is a context to render with. Nothing is ever shown on it.
type Surface struct {
	display uintptr
	pbuffer uintptr
	context uintptr
}

// theSurface is set before the render thread starts.
var theSurface *Surface

// Loading the renderer takes as long as most games take to load their assets. A
// launched game is sure to need it, so the two are done side by side.
func init() {
	if agent.Launched() && agent.Headless() && chooseRenderer() == nil {
		go func() { _, _ = NewSurface() }() // RunGame gets the same answer.
	}
}

// chooseRenderer is apart as C code must not be reading the environment meanwhile.
var chooseRenderer = sync.OnceValue(func() error {
	return os.Setenv("LIBGL_ALWAYS_SOFTWARE", strconv.FormatBool(!agent.WantsGPU()))
})

// NewSurface returns the one context: of a GPU if the agent wants one, and else of
// a software renderer. It never settles for the other kind.
var NewSurface = sync.OnceValues(newSurface)

func newSurface() (*Surface, error) {
	// The error code of EGL and the current context belong to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	if err := loadLibraries(); err != nil {
		return nil, fmt.Errorf("running without a display needs the EGL and OpenGL ES libraries (%w); %s", err, installHint)
	}
	software := !agent.WantsGPU()
	if err := chooseRenderer(); err != nil {
		return nil, err
	}

	// Mesa's surfaceless platform nearly always serves. Beside another vendor's
	// driver, the renderer has to be looked for among the devices.
	var found []string
	try := func(platform uint32, native uintptr) bool {
		s, name, err := open(platform, native)
		if err != nil {
			name = err.Error()
		} else if agent.IsSoftware(name) == software {
			theSurface = s
			return true
		}
		if !slices.Contains(found, name) {
			found = append(found, name)
		}
		return false
	}
	if try(eglPlatformSurfaceless, 0) || slices.ContainsFunc(devices(), func(device uintptr) bool {
		return try(eglPlatformDevice, device)
	}) {
		return theSurface, nil
	}
	if !software {
		return nil, fmt.Errorf("a GPU was asked for, but EGL offers none (found: %s)", strings.Join(found, "; "))
	}
	return nil, fmt.Errorf("running without a display needs Mesa's software drivers (found: %s); %s", strings.Join(found, "; "), installHint)
}

func loadLibraries() error {
	if _, err := purego.Dlopen("libGLESv2.so.2", purego.RTLD_LAZY|purego.RTLD_GLOBAL); err != nil {
		return err
	}
	lib, err := purego.Dlopen("libEGL.so.1", purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	if err != nil {
		return err
	}
	for name, function := range map[string]any{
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
	} {
		symbol, err := purego.Dlsym(lib, name)
		if err != nil {
			return err
		}
		purego.RegisterFunc(function, symbol)
	}
	return nil
}

func devices() []uintptr {
	// An address alone does not say that a function may be called. The older extension includes the newer.
	offered := strings.Fields(egl.queryString(0, eglExtensions))
	symbol := egl.getProcAddress("eglQueryDevicesEXT")
	if symbol == 0 || !slices.Contains(offered, "EGL_EXT_device_enumeration") && !slices.Contains(offered, "EGL_EXT_device_base") {
		return nil
	}
	var query func(size int32, devices *uintptr, count *int32) uint32
	purego.RegisterFunc(&query, symbol)
	list, count := make([]uintptr, 32), new(int32)
	if query(int32(len(list)), &list[0], count) == 0 {
		return nil
	}
	return list[:*count]
}

// open makes a context on a display, and returns it with its renderer's name.
func open(platform uint32, native uintptr) (*Surface, string, error) {
	s := &Surface{display: egl.getPlatformDisplay(platform, native, nil)}
	if s.display == 0 || egl.initialize(s.display, nil, nil) == 0 || egl.bindAPI(eglOpenGLESAPI) == 0 {
		return nil, "", lastError("opening a display")
	}
	config, count := new(uintptr), new(int32)
	wanted := []int32{eglSurfaceType, eglPbufferBit, eglRenderableType, eglOpenGLES3Bit, eglNone}
	if egl.chooseConfig(s.display, &wanted[0], config, 1, count) == 0 || *count == 0 {
		return nil, "", errors.New("a display without OpenGL ES 3")
	}
	size := []int32{eglWidth, 1, eglHeight, 1, eglNone}
	if s.pbuffer = egl.createPbufferSurface(s.display, *config, &size[0]); s.pbuffer == 0 {
		return nil, "", lastError("making a surface")
	}
	version := []int32{eglContextClientVersion, 3, eglNone}
	if s.context = egl.createContext(s.display, *config, 0, &version[0]); s.context == 0 {
		return nil, "", lastError("making a context")
	}
	if err := s.MakeContextCurrent(); err != nil {
		return nil, "", err
	}
	name := currentRenderer()
	// The render thread is another one.
	if egl.makeCurrent(s.display, 0, 0, 0) == 0 {
		return nil, "", lastError("releasing a context")
	}
	return s, name, nil
}

func lastError(doing string) error {
	return fmt.Errorf("EGL error %#x in %s", egl.getError(), doing)
}

// MakeContextCurrent binds the context to the calling thread.
func (s *Surface) MakeContextCurrent() error {
	if egl.makeCurrent(s.display, s.pbuffer, s.pbuffer, s.context) == 0 {
		return lastError("binding a context")
	}
	return nil
}

// SwapInterval does nothing, as there is no display to wait for.
func (*Surface) SwapInterval(int) error {
	return nil
}

// SwapBuffers does nothing, as there is no display to show them on.
func (*Surface) SwapBuffers() error {
	return nil
}
