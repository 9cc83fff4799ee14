package doctor

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// libraryDirs are patterns for the folders in which distributions keep libraries.
var libraryDirs = []string{"/usr/lib", "/usr/lib64", "/usr/lib/*-linux-*", "/usr/local/lib"}

func (r *Report) checkHeadless() {
	if runtime.GOOS != "linux" {
		r.pass("headless", "with the system's renderer")
		return
	}
	dirs := append(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), libraryDirs...)
	missing := missingForHeadless(dirs)
	if len(missing) > 0 {
		r.fail("headless", "these are missing: "+strings.Join(missing, ", "), thisDistribution().installRenderer)
		return
	}
	r.pass("headless", "Mesa's EGL and software renderer are installed")
}

// missingForHeadless names the libraries that a game needs to render without a display on Linux, and dirs lack.
func missingForHeadless(dirs []string) []string {
	needed := []string{"libEGL.so.1", "libGLESv2.so.2"}
	// Where libglvnd is not used, as on Alpine, libEGL is Mesa's own.
	if hasLibrary(dirs, "libGLdispatch.so.0") {
		needed = append(needed, "libEGL_mesa.so.0")
	}
	// Newer releases of Mesa have their drivers in libgallium, and older ones on Alpine under xorg.
	if !hasLibrary(dirs, "libgallium-*.so") && !hasLibrary(dirs, "xorg/modules/dri/swrast_dri.so") {
		needed = append(needed, "dri/swrast_dri.so")
	}
	return slices.DeleteFunc(needed, func(library string) bool { return hasLibrary(dirs, library) })
}

func hasLibrary(dirPatterns []string, library string) bool {
	for _, dir := range dirPatterns {
		found, _ := filepath.Glob(filepath.Join(dir, library)) // A bad pattern finds nothing.
		if len(found) > 0 {
			return true
		}
	}
	return false
}

func (r *Report) checkDisplay() {
	if handoff.HasDisplay() {
		r.pass("display", "there is one, so launch opens a window unless given --headless")
	} else {
		r.pass("display", "none, so games run headless")
	}
}

func (r *Report) checkDisplayForLibraryMode() {
	if handoff.HasDisplay() {
		r.pass("display", "there is one, in which a game in library mode always opens a window")
	} else {
		r.fail("display", "none, and a game in library mode cannot run headless",
			"start a server such as Xvfb and set DISPLAY, or use xvfb-run")
	}
}

func (r *Report) checkSockets() {
	dir, err := rundir.Open()
	if err != nil {
		r.fail("sockets", err.Error(), "")
		return
	}
	r.pass("sockets", string(dir))
}

// checkCache checks that a file can be made in the cache.
func (r *Report) checkCache() {
	gamesDir, err := cache.Path(cache.Game, "")
	if err != nil {
		r.fail("cache", err.Error(), "")
		return
	}
	probe, err := os.CreateTemp(gamesDir, "probe")
	if err != nil {
		r.fail("cache", err.Error(), "")
		return
	}
	_ = probe.Close()
	_ = os.Remove(probe.Name())
	r.pass("cache", filepath.Dir(gamesDir))
}
