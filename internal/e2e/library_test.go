package e2e

import (
	"errors"
	"go/types"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// libraryGame is a module on an engine that has no patches.
const libraryGame = "testdata/library"

// libraryEngines has the other engines to play it on. The matrix build tag adds to it.
var libraryEngines []string

// libraryGameOn returns a copy of libraryGame that is on another engine.
func libraryGameOn(t *testing.T, engine string) string {
	t.Helper()
	dir := copyDir(t, libraryGame)
	run(t, dir, nil, "go", "mod", "edit",
		"-require="+protocol.EngineModule+"@"+engine,
		"-replace="+protocol.Module+"="+checkout,
		"-replace="+protocol.LibraryModule+"="+filepath.Join(checkout, "library"),
	)
	run(t, dir, nil, "go", "mod", "tidy")
	return dir
}

func plainBuild(t *testing.T, dir string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "game")
	run(t, dir, nil, append([]string{"go", "build", "-o", program}, flags...)...)
	return program
}

// playLibraryGame checks what must be the same in library mode and on the patched engine.
func playLibraryGame(t *testing.T, g *testkit.Game) {
	t.Helper()
	noError(t, errors.Join(
		g.HoldKey("D", 2),
		g.HoldKey("ShiftRight", 1),
		// From v2.10 on, the engine reports a modifier in the tick of its release too.
		g.Step(1),
		g.HoldKey("Tab", 1),
		g.MoveMouse(5, 7),
		g.HoldMouseButton("right", 2),
		g.ScrollWheel(0, -2),
		g.TypeText("é"),
		g.Step(1),
	))
	wantTrace(t, readState[[]string](t, g, "seen"),
		`0,0 0 ""`,
		`0,0 0 "d" +D D:1`, `0,0 0 "" D:2`, `0,0 0 "" -D`,
		`0,0 0 "" Shift`, `0,0 0 ""`,
		`0,0 0 "" +Tab Tab:1`, `0,0 0 "" -Tab`,
		`5,7 0 ""`,
		`5,7 0 "" +right right:1`, `5,7 0 "" right:2`, `5,7 0 "" -right`,
		`5,7 -2 ""`,
		`5,7 0 "é"`, `5,7 0 ""`,
	)

	// Each picture must be of the very tick that a step has ended on.
	noError(t, g.PressKey("D"))
	for x := 3; x < 20; x += 2 {
		picture := must(g.Screenshot())(t)
		wantSize(t, picture, 64, 48)
		wantPixel(t, picture, x-1, 8, color.RGBA{A: 255})
		wantPixel(t, picture, x, 8, color.RGBA{R: 255, G: 255, B: 255, A: 255})
		noError(t, g.Step(2))
	}
	noError(t, g.WaitUntil("x == 30", time.Second))
	if response := must(g.RunCustom("move", "abc"))(t); response != "33" {
		t.Errorf("the custom command answered %q", response)
	}
	noError(t, g.Set("x", 40))
	noError(t, g.Expect("@square == 40 && main.captures && otherTPS == 0"))
	status := call(t, g.Client(), rpc.Status{})
	if ticks := readState[int64](t, g, "ticks"); status.Tick != ticks || status.TPS != 240 {
		t.Errorf("the game has had %d Updates, but its status is %+v", ticks, status)
	}
}

func TestLibraryMode(t *testing.T) {
	t.Parallel()
	display := startXvfb(t, "800x600")
	onDisplay := testkit.WithEnv("DISPLAY", display)
	program := plainBuild(t, libraryGame)

	t.Run("testkit", func(t *testing.T) {
		g := launchTarget(t, program, onDisplay)
		noError(t, g.Expect("ticks == 1"))
		playLibraryGame(t, g)
		noError(t, g.RewindToTick(3))
		noError(t, g.Expect("ticks == 3 && x == 2"))
		noError(t, g.Shutdown())
	})

	for _, engine := range libraryEngines {
		t.Run(engine, func(t *testing.T) {
			playLibraryGame(t, launchTarget(t, plainBuild(t, libraryGameOn(t, engine)), onDisplay))
		})
	}

	t.Run("each verb works or names the patch", func(t *testing.T) {
		g := launchTarget(t, program, onDisplay)
		for _, params := range everyVerb(t) {
			verb := catalog.Of(params)
			if catalog.IsForOwner(params) || verb.Name == "exit" {
				continue
			}
			_, err := g.Client().Do(t.Context(), params)
			if !verb.Unpatched {
				wantError(t, err, rpc.KindRefused, "needs the patched engine")
			} else if err != nil && strings.Contains(err.Error(), "inside the game") {
				t.Errorf("%s: %v", verb.Name, err)
			}
		}
		for _, err := range []error{
			g.ClickText("Play"),
			g.Expect(`!text("Play")`),
			g.WaitUntil(`sound("jump")`, time.Second),
			callError(t, g.Client(), rpc.Screenshot{Stage: "final", Base64: true}),
			callError(t, g.Client(), rpc.Timeline{Events: rpc.Schedule{{Input: rpc.Gamepad{Button: "RightBottom"}}}}),
		} {
			wantError(t, err, rpc.KindRefused, "needs the patched engine")
		}
	})

	t.Run("without Capture", func(t *testing.T) {
		g := launchTarget(t, program, onDisplay, testkit.WithArgs("-capture=false"))
		noError(t, g.HoldKey("D", 5))
		noError(t, g.Expect("x == 5"))
		_, err := g.Screenshot()
		wantError(t, err, rpc.KindRefused, "library.Capture")
	})

	t.Run("panic", func(t *testing.T) {
		wantError(t, launchTarget(t, program, onDisplay).PressKey("P"), rpc.KindCrashed, "P was pressed")
	})

	t.Run("commands", func(t *testing.T) {
		sh := newShell(t)
		source := must(filepath.Abs(libraryGame))(t)
		sh.start("launch", program).wantExit(3, "needs a display")
		sh.dir = source
		sh.start("doctor").wantExit(1, "a game in library mode cannot run headless")
		sh.env = append(sh.env, "DISPLAY="+display)
		sh.start("doctor").wantExit(0, "library mode", "go line")
		sh.start("doctor", "--self-test").wantExit(1, "the self-test is of the patched engine")
		sh.dir = t.TempDir()

		sh.start("launch", "--sandbox", program).wantExit(1, "the option sandbox needs the patched engine")
		sh.start("launch", "--seed", "5", program).wantExit(1, "the option seed needs the patched engine")
		sh.start("launch", "--time", "2026-01-01T00:00:00Z", program).wantExit(1, "the option time needs the patched engine")
		sh.start("launch", "--size", "80x60", program).wantExit(3, "the option size needs the patched engine")

		script := sh.write("walk.pilot.json", `{"commands": [
			{"input": {"key": "D", "duration_ticks": 4}}, {"expect": {"condition": "x == 4"}}]}`)
		sh.launch(source)
		sh.start("status").wantExit(0, "v2.6.7, unpatched, in library mode")
		sh.start("run", script).wantExit(0)
		sh.start("exit").wantExit(0)
		sh.wantNoLeftovers()
	})

	t.Run("mock", func(t *testing.T) {
		run(t, libraryGame, []string{"DISPLAY=" + display}, "go", "test", "-count=1", ".")
	})
}

func TestLibraryModeWithRealInput(t *testing.T) {
	t.Parallel()
	d := newDesktop(t)
	d.startByHand(plainBuild(t, libraryGame))
	d.xdotool(append(d.moveArgs(5, 7), "keydown", "Shift_R", "mousedown", "3")...)
	call(t, d.game, rpc.Input{Key: "Tab", Action: "press"})
	for _, part := range []string{"5,7", "Shift", "right:", "Tab:"} {
		call(t, d.game, rpc.Wait{Condition: `contains(seen[-1], "` + part + `")`, Timeout: new(testTimeout)})
	}
	call(t, d.game, rpc.Mode{Set: "InjectionOnly"})
	call(t, d.game, rpc.Step{Ticks: 2})
	d.expect(`contains(seen[-1], "Tab:") && !contains(seen[-1], "Shift")`)

	pid := call(t, d.game, rpc.Exit{}).PID
	eventually(t, "the game has ended", func() bool { return processEnded(pid) })
}

func TestLibraryBesideThePatch(t *testing.T) {
	t.Parallel()
	dir := libraryGameOn(t, newestEngine(t))
	g := launchTarget(t, dir)
	playLibraryGame(t, g)
	if status := call(t, g.Client(), rpc.Status{}); status.LibraryMode || !status.Headless {
		t.Errorf("the game is not on the patched engine: %+v", status)
	}
	must(g.Texts())(t)
}

func TestLibraryInAReleaseBuild(t *testing.T) {
	t.Parallel()
	packages := run(t, libraryGame, nil, "go", "list", "-tags=release", "-deps", protocol.LibraryModule)
	for _, agent := range []string{"/internal/game/gameproc", "/internal/game/verbs", "/internal/protocol/wire"} {
		if strings.Contains(packages, protocol.Module+agent) {
			t.Errorf("a release build has %s", agent)
		}
	}
	sh := newShell(t)
	sh.start("launch", plainBuild(t, libraryGame, "-tags=release")).wantExit(2, `the "release" tag`)
}

// Building the engine for a phone takes its maker's SDK, so this only checks the types of ebipilot's packages.
func TestLibraryOnOtherPlatforms(t *testing.T) {
	t.Parallel()
	for _, platform := range [][2]string{{"android", "arm64"}, {"ios", "arm64"}, {"js", "wasm"}} {
		config := &packages.Config{
			Context: t.Context(),
			Mode:    packages.LoadAllSyntax,
			Dir:     libraryGame,
			Env:     append(os.Environ(), "GOOS="+platform[0], "GOARCH="+platform[1], "CGO_ENABLED=0"),
		}
		loaded := must(packages.Load(config, protocol.LibraryModule))(t)
		if _, ok := loaded[0].Types.Scope().Lookup("Update").(*types.Func); !ok {
			t.Errorf("on %s there is no Update", platform[0])
		}
		for p := range packages.Postorder(loaded) {
			if protocol.Within(p.PkgPath, protocol.Module) && len(p.Errors) > 0 {
				t.Errorf("on %s: %v", platform[0], p.Errors)
			}
			if p.PkgPath == protocol.GameSide+"/gameproc" {
				t.Errorf("on %s the game has the agent", platform[0])
			}
		}
	}
}
