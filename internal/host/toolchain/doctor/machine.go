package doctor

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// installRenderer installs the rendererLibraries on Debian or Ubuntu.
const installRenderer = "sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri"

var (
	// rendererLibraries are what a game needs to render without a display on Linux.
	rendererLibraries = []string{"libEGL.so.1", "libGLESv2.so.2", "libEGL_mesa.so.0", "dri/swrast_dri.so"}
	// libraryDirs are patterns for the folders in which distributions keep libraries.
	libraryDirs = []string{"/usr/lib", "/usr/lib64", "/usr/lib/*-linux-*", "/usr/local/lib"}
)

func (r *Report) checkHeadless() {
	if runtime.GOOS != "linux" {
		r.pass("headless", "through a hidden window")
		return
	}
	dirs := append(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), libraryDirs...)
	var missing []string
	for _, library := range rendererLibraries {
		if !hasLibrary(dirs, library) {
			missing = append(missing, library)
		}
	}
	if len(missing) > 0 {
		r.fail("headless", "these are missing: "+strings.Join(missing, ", "), installRenderer)
		return
	}
	r.pass("headless", "Mesa's EGL and software renderer are installed")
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
