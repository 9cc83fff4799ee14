package doctor

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The cures for what can be missing on Linux.
const (
	InstallRenderer = "sudo apt-get install libegl1 libgles2 libegl-mesa0 libgl1-mesa-dri"
	InstallHeaders  = "sudo apt-get install gcc libc6-dev pkg-config libgl1-mesa-dev libxcursor-dev libxi-dev " +
		"libxinerama-dev libxrandr-dev libxxf86vm-dev libasound2-dev"
)

// headers are the ones that an engine built with cgo includes on Linux.
var headers = []string{
	"X11/Xlib.h", "X11/Xcursor/Xcursor.h", "X11/extensions/Xrandr.h", "X11/extensions/Xinerama.h",
	"X11/extensions/XInput2.h", "alsa/asoundlib.h",
}

// MissingHeaders returns the engine's C headers that a compiler cannot find.
func MissingHeaders(ctx context.Context, compiler []string) (missing []string) {
	for _, header := range headers {
		cmd := exec.CommandContext(ctx, compiler[0], slices.Concat(compiler[1:], []string{"-E", "-x", "c", "-"})...)
		cmd.Stdin = strings.NewReader("#include <" + header + ">\n")
		if cmd.Run() != nil {
			missing = append(missing, header)
		}
	}
	return missing
}

// MissingRenderer returns the libraries for headless rendering that are in
// none of the usual folders.
func MissingRenderer() (missing []string) {
	dirs := append(filepath.SplitList(os.Getenv("LD_LIBRARY_PATH")), "/usr/lib", "/usr/lib64", "/usr/lib/*-linux-*", "/usr/local/lib")
	for _, library := range []string{"libEGL.so.1", "libGLESv2.so.2", "libEGL_mesa.so.0", "dri/swrast_dri.so"} {
		if !slices.ContainsFunc(dirs, func(dir string) bool {
			found, _ := filepath.Glob(filepath.Join(dir, library)) // A bad pattern finds nothing.
			return len(found) > 0
		}) {
			missing = append(missing, library)
		}
	}
	return missing
}

// CureForBuild returns what to do about a failed build, if its output shows
// that the engine's C side is the cause, and else "".
func CureForBuild(output string) string {
	mentions := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(output, part) })
	}
	switch {
	case mentions("undefined: glfw.", "internal/glfw: build constraints exclude"):
		if runtime.GOOS == "linux" {
			return "This version of the engine needs cgo. Set CGO_ENABLED=1, and on Debian or Ubuntu run:\n  " + InstallHeaders
		}
		return "This version of the engine needs cgo. Set CGO_ENABLED=1 and install a C compiler."
	case mentions(headers...), mentions("cannot find -lX11", "Package alsa was not found", "Package 'alsa'", `"pkg-config"`, "cgo: C compiler"):
		return "This version of the engine needs a C compiler and headers. On Debian or Ubuntu run:\n  " + InstallHeaders
	}
	return ""
}
