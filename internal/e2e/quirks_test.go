package e2e

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// quirkTests are keyed by the arguments of the quirks game, which draws a red dot at 4*tick+2, 2.
var quirkTests = map[string]func(t *testing.T, c *rpc.Client){
	"plain":              testNoQuirks,
	"single-thread lazy": testEveryTickIsDrawn,
	"uncleared":          testUnclearedScreen,
	"layoutf":            testLayoutF,
	"grow":               testGrowingScreen,
	"fill limits":        testWindowSizeLimits,
	"final":              testDrawFinalScreen,
	"quit":               testQuitDuringAStep,

	"tps30": func(t *testing.T, c *rpc.Client) { wantTicksInASecond(t, c, 30) },
	"sync":  func(t *testing.T, c *rpc.Client) { wantTicksInASecond(t, c, 60) },
	// Half a second passes in 30 ticks, and the other half in 60.
	"speed-up": func(t *testing.T, c *rpc.Client) { wantTicksInASecond(t, c, 90) },
}

// Each of quirkTests must pass both headless and in a window.
func TestQuirks(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		program := gameBinary(t, engine, "quirks")
		for name, test := range quirkTests {
			args := strings.Fields(name)
			t.Run(name+"/headless", func(t *testing.T) {
				g := launchTarget(t, program, testkit.WithArgs(args...))
				test(t, g.Client())
			})
			t.Run(name+"/window", func(t *testing.T) {
				d := newDesktop(t)
				d.launch(append([]string{"--paused", program, "--"}, args...)...)
				test(t, d.game)
			})
		}
	})
}

func testNoQuirks(t *testing.T, c *rpc.Client) {
	call(t, c, rpc.Step{Ticks: 2})
	screen := screenshot(t, c, "")
	wantSize(t, screen, 100, 50)
	wantPixel(t, screen, 6, 2, black)
	wantPixel(t, screen, 10, 2, black)
	wantPixel(t, screen, 14, 2, red)

	final := screenshot(t, c, "final")
	wantSize(t, final, 200, 100)
	wantPixel(t, final, 20, 4, black)
	wantPixel(t, final, 28, 4, red)

	call(t, c, rpc.Expect{Condition: `window.focused && window.scale == 1 && window.keyName == "q"`})
	call(t, c, rpc.Expect{Condition: `window.size.X == 200 && window.position.Y == 40`})

	call(t, c, rpc.Desktop{Layout: "azerty"})
	call(t, c, rpc.Expect{Condition: `window.keyName == "a"`})
}

func testEveryTickIsDrawn(t *testing.T, c *rpc.Client) {
	call(t, c, rpc.Step{Ticks: 9})
	call(t, c, rpc.Expect{Condition: "updates == 10 && draws == 10"})
}

func testUnclearedScreen(t *testing.T, c *rpc.Client) {
	call(t, c, rpc.Step{Ticks: 2})
	screen := screenshot(t, c, "")
	wantSize(t, screen, 100, 50)
	wantPixel(t, screen, 6, 2, red)
	wantPixel(t, screen, 10, 2, red)
	wantPixel(t, screen, 14, 2, red)
	wantPixel(t, screen, 18, 2, black)
}

func testLayoutF(t *testing.T, c *rpc.Client) {
	screen := screenshot(t, c, "")
	wantSize(t, screen, 67, 34)
	wantPixel(t, screen, 6, 2, red)
}

func testGrowingScreen(t *testing.T, c *rpc.Client) {
	call(t, c, rpc.Step{Ticks: 9})
	screen := screenshot(t, c, "")
	wantSize(t, screen, 109, 50)
	wantPixel(t, screen, 42, 2, red)
}

func testWindowSizeLimits(t *testing.T, c *rpc.Client) {
	resized := call(t, c, rpc.Resize{Size: "300x120"})
	if resized.Screen != (rpc.Size{Width: 300, Height: 120}) {
		t.Errorf("got %+v", resized)
	}
	call(t, c, rpc.Expect{Condition: "outside.X == 300 && screen.Y == 120 && window.size.X == 300"})
	err := callError(t, c, rpc.Resize{Width: 10, Height: 60})
	wantError(t, err, rpc.KindRefused, "the window is 150x60, not 10x60")
}

func testDrawFinalScreen(t *testing.T, c *rpc.Client) {
	call(t, c, rpc.Step{Ticks: 2})
	final := screenshot(t, c, "final")
	wantSize(t, final, 200, 100)
	wantPixel(t, final, 20, 4, green)
	wantPixel(t, final, 28, 4, red)

	screen := screenshot(t, c, "screen")
	wantSize(t, screen, 100, 50)
	wantPixel(t, screen, 10, 2, black)
	call(t, c, rpc.Expect{Condition: "finals == 3"})
}

func testQuitDuringAStep(t *testing.T, c *rpc.Client) {
	wantError(t, callError(t, c, rpc.Step{Ticks: 100}), rpc.KindExited, "the game exited at tick 5")
}

// wantTicksInASecond checks the length of a second's delay in a game that is at tick 1.
func wantTicksInASecond(t *testing.T, c *rpc.Client, want int64) {
	t.Helper()
	got := call(t, c, rpc.Delay{MS: 1000}).Tick - 1
	if got != want {
		t.Errorf("a second took %d ticks, want %d", got, want)
	}
}

func TestSizeAndFullscreen(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		fullscreen := testkit.WithArgs("fill", "fullscreen")
		g := on.launch(t, "quirks", fullscreen)
		noError(t, g.Expect("window.fullscreen && outside.X == 1920 && outside.Y == 1080 && window.monitor.X == 1920"))
		noError(t, g.Resize(640, 360))
		noError(t, g.Expect("!window.fullscreen && screen.X == 640 && updates == 2"))

		sized := on.launch(t, "quirks", fullscreen, testkit.WithSize(123, 45))
		noError(t, sized.Expect("updates == 1 && screen.X == 123 && screen.Y == 45"))
	})
}

// A game that stands still without focus or events still answers and ticks.
func TestIdleGameStartedByHandAnswers(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.startByHand(gameBinary(t, engine, "quirks"), "lazy")
		root := strings.TrimSpace(d.xdotool("search", "--maxdepth", "0", "--name", ""))
		// The window takes the focus as it opens, which on a busy machine may be after the first try.
		eventually(t, "the window has lost the focus", func() bool {
			d.xdotool("windowfocus", root)
			_, err := rpc.Call(t.Context(), d.game, rpc.Wait{Condition: "!window.focused", MaxTicks: new(int64(30))})
			return err == nil
		})
		call(t, d.game, rpc.Wait{Condition: "changed(updates)"})
	})
}

// Only time without progress counts against a deadline, and a first frame has
// an allowance of its own.
func TestSlowStart(t *testing.T) {
	t.Parallel()
	g := launchGame(t, newestEngine(t), "quirks", testkit.WithArgs("slow-start"))
	noError(t, g.WaitUntil("updates == 2", time.Second))
}

func TestEightHeadlessGamesShowNoWindow(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		program := gameBinary(t, engine, "probe")
		games := make([]*testkit.Game, 8)
		var launches sync.WaitGroup
		for i := range games {
			launches.Go(func() {
				games[i] = launchTarget(t, program, testkit.WithEnv("DISPLAY", d.display))
			})
		}
		launches.Wait()
		if t.Failed() {
			return
		}

		// Each game walks a different distance, so that one game's picture cannot pass for another's.
		for i, g := range games {
			noError(t, g.HoldKey("D", int64(i+1)))
		}
		for i, g := range games {
			screen := screenshot(t, g.Client(), "")
			wantSize(t, screen, 160, 120)
			wantPixel(t, screen, i+1, 0, red)
		}
		windows := strings.Fields(d.xdotool("search", "--name", ""))
		if len(windows) != 1 {
			t.Errorf("the desktop should have only its root window, but has %v", windows)
		}
	})
}
