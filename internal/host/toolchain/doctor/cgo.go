package doctor

import (
	"context"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
)

// engineHeaders are the C headers that an engine built with cgo includes on Linux.
var engineHeaders = []string{
	"X11/Xlib.h",
	"X11/Xcursor/Xcursor.h",
	"X11/extensions/Xrandr.h",
	"X11/extensions/Xinerama.h",
	"X11/extensions/XInput2.h",
	"alsa/asoundlib.h",
}

// checkCgo checks that g can build an engine that needs cgo.
func (r *Report) checkCgo(ctx context.Context, g gocmd.Go) {
	enabled, compiler := cgoSettings(ctx, g)
	missing := missingForCgo(ctx, compiler)
	switch {
	case len(missing) > 0:
		fix := "install a C compiler"
		if runtime.GOOS == "linux" {
			fix = thisDistribution().installHeaders
		}
		r.fail("cgo", "this engine needs cgo, and these are missing: "+strings.Join(missing, ", "), fix)
	case !enabled:
		r.fail("cgo", "this engine needs cgo, which is turned off", "set CGO_ENABLED=1")
	default:
		r.pass("cgo", "this engine needs it, and "+compiler[0]+" has the headers")
	}
}

// cgoSettings returns whether g has cgo on, and its C compiler followed by any arguments.
// If the go command names no compiler, the result has one with an empty name, which is not found.
func cgoSettings(ctx context.Context, g gocmd.Go) (enabled bool, compiler []string) {
	out, _ := g.Run(ctx, "env", "CGO_ENABLED", "CC")
	cgoEnabled, cc, _ := strings.Cut(string(out), "\n")
	compiler = strings.Fields(cc)
	if len(compiler) == 0 {
		compiler = []string{""}
	}
	return strings.TrimSpace(cgoEnabled) == "1", compiler
}

// missingForCgo names the compiler if that is missing, or else the engine's headers that it cannot find.
func missingForCgo(ctx context.Context, compiler []string) []string {
	if _, err := exec.LookPath(compiler[0]); err != nil {
		return []string{"the C compiler " + compiler[0]}
	}
	if runtime.GOOS != "linux" {
		return nil
	}
	preprocessStdin := slices.Concat(compiler[1:], []string{"-E", "-x", "c", "-"})
	var missing []string
	for _, header := range engineHeaders {
		cmd := exec.CommandContext(ctx, compiler[0], preprocessStdin...)
		cmd.Stdin = strings.NewReader("#include <" + header + ">\n")
		if cmd.Run() != nil {
			missing = append(missing, header)
		}
	}
	return missing
}

// These are parts of a failed build's output that show its cause.
var (
	cgoOffSigns       = []string{"undefined: glfw.", "internal/glfw: build constraints exclude"}
	missingToolsSigns = []string{
		"cannot find -lX11",
		"Package alsa was not found",
		"Package 'alsa'",
		`"pkg-config"`,
		"cgo: C compiler",
	}
)

// BuildAdvice returns what to do about a failed build, if its output shows
// that the engine's C code is the cause. Otherwise it returns "".
func BuildAdvice(output string) string {
	cgoIsOff := containsAny(output, cgoOffSigns)
	lacksTools := containsAny(output, engineHeaders) || containsAny(output, missingToolsSigns)
	switch {
	case cgoIsOff && runtime.GOOS == "linux":
		return "This version of the engine needs cgo. Set CGO_ENABLED=1, and get what it compiles with:\n  " +
			thisDistribution().installHeaders
	case cgoIsOff:
		return "This version of the engine needs cgo. Set CGO_ENABLED=1 and install a C compiler."
	case lacksTools && runtime.GOOS == "linux":
		return "This version of the engine needs a C compiler and headers:\n  " + thisDistribution().installHeaders
	case lacksTools:
		return "This version of the engine needs a C compiler and headers."
	}
	return ""
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
