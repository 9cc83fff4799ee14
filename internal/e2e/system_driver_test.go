package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// With this setting, a headless game gets its graphics driver as it does on macOS and Windows.
const systemDriver = "EBIPILOT_SURFACELESS=0"

func TestHeadlessGameFindsTheSameWithTheSystemsDriver(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		// The real monitor is smaller than the virtual one.
		sh := newShell(t)
		sh.env = append(sh.env, systemDriver, "DISPLAY="+startXvfb(t, "800x600"))
		wantOnlyDifferences(t, nil, observeHeadless(t, engine), observeHeadlessIn(t, sh, engine))
	})
}

func TestHiddenWindowRendersAndLetsNothingRealIn(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		// The window is the only child of the root that has this size.
		const tree = `xwininfo -root -children | awk '/ 16x16\+/ { print $1 }' | xargs xwininfo -id`
		g := launchProbe(t, engine, testkit.WithEnv("DISPLAY", d.display), testkit.WithEnv("EBIPILOT_SURFACELESS", "0"))
		wantContains(t, "the window's description", run(t, "", d.env, "sh", "-c", tree), "IsUnMapped")

		d.xdotool("mousemove", "9", "9", "mousedown", "1", "keydown", "a")
		noError(t, g.HoldKey("D", 10))
		surfaceless := launchProbe(t, engine)
		noError(t, surfaceless.HoldKey("D", 10))
		outcomeOf(t, surfaceless.Client()).wantSame(t, "with a hidden window", outcomeOf(t, g.Client()))
		wantPixel(t, screenshot(t, g.Client(), ""), 10, 0, red)
		wantContains(t, "the renderer", call(t, g.Client(), rpc.Status{}).Renderer, "llvmpipe")
	})
}
