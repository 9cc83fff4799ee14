package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// The game in testdata/drivers ends with an error when its driver is used as Metal or DirectX cannot be.
func TestRenderingKeepsTheRulesOfMetalAndDirectX(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		program := buildDrivers(t, engine)
		for _, render := range []string{"observed", "all"} {
			t.Run("headless,"+render, func(t *testing.T) { playHeadlessStrictly(t, program, render) })
			t.Run("window,"+render, func(t *testing.T) { playInWindowStrictly(t, program, render, "-final=false") })
			t.Run("final,"+render, func(t *testing.T) { playInWindowStrictly(t, program, render, "-final") })
		}
		t.Run("lost device", func(t *testing.T) { lookWithALostDevice(t, program) })
	})
}

func buildDrivers(t *testing.T, engine string) string {
	t.Helper()
	files := must(fork.Read(os.DirFS("testdata/drivers")))(t)
	const goMod = "module %[1]s/drivers\n\ngo 1.21\n\nrequire %[1]s %[2]s\n"
	files["go.mod"] = fmt.Appendf(nil, goMod, protocol.EngineModule, engine)
	delete(files, "go.sum")
	var options build.Options
	if semver.Compare(engine, "v2.10.0") < 0 {
		options.Tags = []string{"before210"}
	}
	return must(build.Resolve(t.Context(), tidyModule(t, files), options))(t).Executable
}

func playHeadlessStrictly(t *testing.T, program, render string) {
	var options []testkit.Option
	if render == "all" {
		options = append(options, testkit.WithRenderAll())
	}
	g := launchTarget(t, program, options...)
	noError(t, g.Step(300))
	wantPixel(t, screenshot(t, g.Client(), ""), 300%160, 1, red)
	noError(t, g.Step(1))
	noError(t, g.Expect("vertexBuffers >= 300 && presents == 0"))
}

func playInWindowStrictly(t *testing.T, program, render, arg string) {
	d := newDesktop(t)
	d.launch("--paused", "--render", render, program, "--", "-window", arg)
	call(t, d.game, rpc.Step{Ticks: 300})
	eventually(t, "the window shows the last dot", func() bool {
		// This fails with the driver's error if the game has ended.
		d.expect("ticks == 301")
		return pixelAt(d.windowPicture(), 2*(301%160), 2).R == 0xff
	})
	call(t, d.game, rpc.Resize{Width: 480, Height: 360})
	eventually(t, "the larger window shows it too", func() bool {
		d.expect("ticks > 301")
		return pixelAt(d.windowPicture(), 3*(301%160), 3).R == 0xff
	})
	call(t, d.game, rpc.Step{Ticks: 1})
	d.expect("vertexBuffers >= 300 && presents >= 2")
}

// The engine gives a blank picture for a read that the driver fails, and no error until its next tick.
func lookWithALostDevice(t *testing.T, program string) {
	dir := t.TempDir()
	for _, look := range []rpc.Params{
		rpc.Screenshot{Output: filepath.Join(dir, "screen.png")},
		rpc.Golden{Name: "golden", Dir: dir, Update: true},
		rpc.Image{Path: "canvas", Output: filepath.Join(dir, "canvas.png")},
		rpc.Video{Ticks: 1, Output: filepath.Join(dir, "video.gif")},
	} {
		g := launchTarget(t, program)
		noError(t, g.Set("deviceLost", true))
		noError(t, g.Step(1))
		_, err := g.Client().Do(t.Context(), look)
		wantError(t, err, rpc.KindCrashed, "the device is lost")
	}
	noError(t, checkNoFiles(dir))
}
