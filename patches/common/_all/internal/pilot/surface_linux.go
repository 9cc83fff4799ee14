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
)

const installHint = `install them with one of:
  Debian, Ubuntu: sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri
  Fedora:         sudo dnf install libglvnd-egl libglvnd-gles mesa-libEGL mesa-dri-drivers
  Arch:           sudo pacman -S libglvnd mesa`

// Surface is a context to render with. Nothing is ever shown on it.
type Surface struct {
	kind    *openGL
	display uintptr
	pbuffer uintptr
	context uintptr
}

// theSurface is what NewSurface made, or nil. It is set before the render thread starts.
var theSurface *Surface

// Loading the renderer takes as long as most games take to load their assets. A launched
// headless game is sure to need it, so the two are done side by side.
func init() {
	if !agent.Launched() || !agent.Surfaceless() {
		return
	}
	// If either step fails, RunGame gets the same error from NewSurface and reports it.
	if err := chooseRenderer(); err != nil {
		return
	}
	go func() { _, _ = NewSurface() }()
}

// chooseRenderer tells Mesa whether to render in software. It is a step of its own so that it
// can run before NewSurface's goroutine starts, as C code must not read the environment meanwhile.
var chooseRenderer = sync.OnceValue(func() error {
	return os.Setenv("LIBGL_ALWAYS_SOFTWARE", strconv.FormatBool(!agent.WantsGPU()))
})

// NewSurface returns the process's one context: that of a GPU if the agent wants one, and else
// that of a software renderer. It never settles for the other kind. Any goroutine may call it.
var NewSurface = sync.OnceValues(newSurface)

func newSurface() (*Surface, error) {
	// The error code of EGL and the current context belong to a thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	if err := loadLibraries(); err != nil {
		return nil, fmt.Errorf("running without a display needs the EGL and OpenGL ES libraries (%w); %s", err, installHint)
	}
	if err := chooseRenderer(); err != nil {
		return nil, err
	}
	search := rendererSearch{wantsSoftware: !agent.WantsGPU()}
	theSurface = search.run()
	if theSurface != nil {
		return theSurface, nil
	}
	found := strings.Join(search.rejected, "; ")
	if !search.wantsSoftware {
		return nil, fmt.Errorf("a GPU was asked for, but EGL offers none (found: %s)", found)
	}
	return nil, fmt.Errorf("running without a display needs Mesa's software drivers (found: %s); %s", found, installHint)
}

// rendererSearch looks among EGL's displays for a renderer of one kind.
type rendererSearch struct {
	wantsSoftware bool
	// rejected has the names of the renderers of the other kind, and the errors of the displays
	// that could not be used.
	rejected []string
}

// run returns the first surface of the wanted kind, or nil.
func (r *rendererSearch) run() *Surface {
	// Mesa's surfaceless platform nearly always has it.
	if surface := r.try(eglPlatformSurfaceless, 0); surface != nil {
		return surface
	}
	// Beside another vendor's driver, the renderer has to be looked for among the devices.
	for _, device := range eglDevices() {
		if surface := r.try(eglPlatformDevice, device); surface != nil {
			return surface
		}
	}
	return nil
}

func (r *rendererSearch) try(platform uint32, native uintptr) *Surface {
	display, err := openDisplay(platform, native)
	if err != nil {
		r.reject(err.Error())
		return nil
	}
	for _, kind := range openGLKinds {
		surface, renderer, err := openSurface(display, kind)
		if err != nil {
			r.reject(fmt.Sprintf("no %s (%v)", kind.name, err))
			continue
		}
		if agent.IsSoftware(renderer) != r.wantsSoftware {
			r.reject(renderer)
			return nil
		}
		return surface
	}
	return nil
}

func (r *rendererSearch) reject(description string) {
	if !slices.Contains(r.rejected, description) {
		r.rejected = append(r.rejected, description)
	}
}

// openSurface makes a context on a display, and returns it with its renderer's name.
func openSurface(display uintptr, kind *openGL) (*Surface, string, error) {
	if _, err := kind.load(); err != nil {
		return nil, "", err
	}
	if egl.bindAPI(kind.api) == 0 {
		return nil, "", lastError("choosing an API")
	}
	var config uintptr
	var configCount int32
	wanted := []int32{eglSurfaceType, eglPbufferBit, eglRenderableType, kind.renderableBit, eglNone}
	chosen := egl.chooseConfig(display, &wanted[0], &config, 1, &configCount)
	if chosen == 0 || configCount == 0 {
		return nil, "", errors.New("the display does not offer it")
	}

	s := &Surface{kind: kind, display: display}
	size := []int32{eglWidth, 1, eglHeight, 1, eglNone}
	s.pbuffer = egl.createPbufferSurface(display, config, &size[0])
	if s.pbuffer == 0 {
		return nil, "", lastError("making a surface")
	}
	version := []int32{eglContextMajorVersion, kind.major, eglContextMinorVersion, kind.minor, eglNone}
	s.context = egl.createContext(display, config, 0, &version[0])
	if s.context == 0 {
		return nil, "", lastError("making a context")
	}

	if err := s.MakeContextCurrent(); err != nil {
		return nil, "", err
	}
	name := currentRenderer()
	// The context is released, as the render thread is not this one.
	if egl.makeCurrent(display, 0, 0, 0) == 0 {
		return nil, "", lastError("releasing a context")
	}
	return s, name, nil
}

func openDisplay(platform uint32, native uintptr) (uintptr, error) {
	const doing = "opening a display"

	display := egl.getPlatformDisplay(platform, native, nil)
	if display == 0 {
		return 0, lastError(doing)
	}
	if egl.initialize(display, nil, nil) == 0 {
		return 0, lastError(doing)
	}
	return display, nil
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
