//go:build browser && linux

package e2e

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

// This file has what only "make browser" runs.

func init() { everyBrowserTest = true }

func TestCommandOnEnginesInABrowser(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		runScripts(t, "testdata/browser_engines", engine)
	})
}

func TestAWindowTakesRealInputInABrowser(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launchTitled("^ebipilot", "--browser", "--paused", "--size", "640x400", gameSource(t, engine, "probe"))
		d.expect("outside.x == 640 && outside.y == 400")

		// The button is held, since v2.8 in a browser sees no click that is over before the next tick.
		d.xdotool("mousemove", "--window", d.window, "320", "350", "mousedown", "1")
		d.xdotool("keydown", "d")
		call(t, d.game, rpc.Resume{})
		call(t, d.game, rpc.Wait{Condition: "x > 5 && len(clicks) == 1", Timeout: new(testTimeout)})
		d.xdotool("keyup", "d", "mouseup", "1")
		tick := call(t, d.game, rpc.Pause{}).Tick
		eventually(t, "the window shows the game", func() bool {
			r, g, b, _ := d.windowPicture().At(320, 350).RGBA()
			return r == 0 && g == 0 && b == 0xffff
		})

		// The person's input is in the journal like any other.
		x := call(t, d.game, rpc.State{Path: "x"}).Value
		call(t, d.game, rpc.Step{Ticks: 5})
		call(t, d.game, rpc.Step{Back: 5})
		if again := call(t, d.game, rpc.State{Path: "x"}); string(again.Value) != string(x) || again.Tick != tick {
			t.Errorf("x was %s at tick %d, and after a replay is %s at tick %d", x, tick, again.Value, again.Tick)
		}
	})
}
