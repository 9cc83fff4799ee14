package e2e

import (
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	black = color.RGBA{0, 0, 0, 255}
)

func screenshot(t *testing.T, c *rpc.Client, stage string) image.Image {
	t.Helper()
	data := call(t, c, rpc.Screenshot{Base64: true, Stage: stage}).Data
	return must(png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data))))(t)
}

func wantPicture(t *testing.T, picture image.Image, size image.Point, pixels map[image.Point]color.RGBA) {
	t.Helper()
	if got := picture.Bounds().Size(); got != size {
		t.Errorf("the picture is %v, want %v", got, size)
	}
	for at, want := range pixels {
		if got := color.RGBAModel.Convert(picture.At(at.X, at.Y)); got != want {
			t.Errorf("the pixel at %v is %v, want %v", at, got, want)
		}
	}
}

// quirkTests are keyed by the arguments of the quirks game. Each must pass both
// headless and in a window.
var quirkTests = map[string]func(t *testing.T, c *rpc.Client){
	"plain": func(t *testing.T, c *rpc.Client) {
		call(t, c, rpc.Step{Ticks: 2})
		wantPicture(t, screenshot(t, c, ""), image.Pt(100, 50), map[image.Point]color.RGBA{{6, 2}: black, {10, 2}: black, {14, 2}: red})
		wantPicture(t, screenshot(t, c, "final"), image.Pt(200, 100), map[image.Point]color.RGBA{{20, 4}: black, {28, 4}: red})
		call(t, c, rpc.Expect{Condition: `window.focused && window.scale == 1 && window.keyName == "q" && window.size.X == 200 && window.position.Y == 40`})
	},
	"single-thread lazy": func(t *testing.T, c *rpc.Client) {
		call(t, c, rpc.Step{Ticks: 9})
		call(t, c, rpc.Expect{Condition: "updates == 10 && draws == 10"})
	},
	"uncleared": func(t *testing.T, c *rpc.Client) {
		call(t, c, rpc.Step{Ticks: 2})
		wantPicture(t, screenshot(t, c, ""), image.Pt(100, 50), map[image.Point]color.RGBA{{6, 2}: red, {10, 2}: red, {14, 2}: red, {18, 2}: black})
	},
	"tps30": func(t *testing.T, c *rpc.Client) { wantDelay(t, c, 30) },
	"sync":  func(t *testing.T, c *rpc.Client) { wantDelay(t, c, 60) },
	// Half a second passes in 30 ticks, and the other half in 60.
	"speed-up": func(t *testing.T, c *rpc.Client) { wantDelay(t, c, 90) },
	"layoutf": func(t *testing.T, c *rpc.Client) {
		wantPicture(t, screenshot(t, c, ""), image.Pt(67, 34), map[image.Point]color.RGBA{{6, 2}: red})
	},
	"grow": func(t *testing.T, c *rpc.Client) {
		call(t, c, rpc.Step{Ticks: 9})
		wantPicture(t, screenshot(t, c, ""), image.Pt(109, 50), map[image.Point]color.RGBA{{42, 2}: red})
	},
	"fill limits": func(t *testing.T, c *rpc.Client) {
		if r := call(t, c, rpc.Resize{Size: "300x120"}); r.Screen != (rpc.Size{Width: 300, Height: 120}) {
			t.Errorf("got %+v", r)
		}
		call(t, c, rpc.Expect{Condition: "outside.X == 300 && screen.Y == 120 && window.size.X == 300"})
		_, err := rpc.Call(t.Context(), c, rpc.Resize{Width: 10, Height: 60})
		wantError(t, err, rpc.KindRefused, "the window is 150x60, not 10x60")
	},
	"final": func(t *testing.T, c *rpc.Client) {
		call(t, c, rpc.Step{Ticks: 2})
		wantPicture(t, screenshot(t, c, "final"), image.Pt(200, 100), map[image.Point]color.RGBA{{20, 4}: green, {28, 4}: red})
		wantPicture(t, screenshot(t, c, "screen"), image.Pt(100, 50), map[image.Point]color.RGBA{{10, 2}: black})
		call(t, c, rpc.Expect{Condition: "finals == 3"})
	},
	"quit": func(t *testing.T, c *rpc.Client) {
		_, err := rpc.Call(t.Context(), c, rpc.Step{Ticks: 100})
		wantError(t, err, rpc.KindExited, "the game exited at tick 5")
	},
}

func wantDelay(t *testing.T, c *rpc.Client, ticks int64) {
	t.Helper()
	if got := call(t, c, rpc.Delay{MS: 1000}).Tick - 1; got != ticks {
		t.Errorf("a second took %d ticks, want %d", got, ticks)
	}
}

func TestQuirks(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		program := gameBinary(t, engine, "quirks")
		for args, test := range quirkTests {
			t.Run(args+"/headless", func(t *testing.T) {
				test(t, testkit.Launch(t, program, testkit.WithArgs(strings.Fields(args)...), testkit.WithTimeout(testTimeout)).Client())
			})
			t.Run(args+"/window", func(t *testing.T) {
				d := newDesktop(t)
				d.launch(append([]string{"--paused", program, "--"}, strings.Fields(args)...)...)
				test(t, d.game)
			})
		}
	})
}

func TestSizeAndFullscreen(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		program := gameBinary(t, engine, "quirks")
		g := testkit.Launch(t, program, testkit.WithArgs("fill", "fullscreen"), testkit.WithTimeout(testTimeout))
		noError(t, g.Expect("window.fullscreen && outside.X == 1920 && outside.Y == 1080 && window.monitor.X == 1920"))
		noError(t, g.Resize(640, 360))
		noError(t, g.Expect("!window.fullscreen && screen.X == 640 && updates == 2"))

		g = testkit.Launch(t, program, testkit.WithArgs("fill", "fullscreen"), testkit.WithSize(123, 45), testkit.WithTimeout(testTimeout))
		noError(t, g.Expect("updates == 1 && screen.X == 123 && screen.Y == 45"))
	})
}

// A game that stands still without focus or events still answers and ticks.
func TestIdleGameStartedByHandAnswers(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.startByHand(gameBinary(t, engine, "quirks"), "lazy")
		root := strings.TrimSpace(d.xdotool("search", "--maxdepth", "0", "--name", ""))
		d.xdotool("windowfocus", root)
		call(t, d.game, rpc.Wait{Condition: "!window.focused"})
		call(t, d.game, rpc.Wait{Condition: "changed(updates)"})
	})
}

// Only time without progress counts against a deadline, and a first frame has
// an allowance of its own.
func TestSlowStart(t *testing.T) {
	t.Parallel()
	g := testkit.Launch(t, gameBinary(t, newestEngine(t), "quirks"), testkit.WithArgs("slow-start"), testkit.WithTimeout(testTimeout))
	noError(t, g.WaitUntil("updates == 2", time.Second))
}

func TestEightHeadlessGamesShowNoWindow(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d, program := newDesktop(t), gameBinary(t, engine, "probe")
		key, display, _ := strings.Cut(d.env[0], "=")
		games := make([]*testkit.Game, 8)
		var starts sync.WaitGroup
		for i := range games {
			starts.Go(func() {
				games[i] = testkit.Launch(t, program, testkit.WithEnv(key, display), testkit.WithTimeout(testTimeout))
			})
		}
		if starts.Wait(); t.Failed() {
			return
		}
		for i, g := range games {
			noError(t, g.HoldKey("D", int64(i+1)))
		}
		for i, g := range games {
			wantPicture(t, screenshot(t, g.Client(), ""), image.Pt(160, 120), map[image.Point]color.RGBA{{i + 1, 0}: red})
		}
		if windows := strings.Fields(d.xdotool("search", "--name", "")); len(windows) != 1 {
			t.Errorf("beside the root, the desktop has the windows %v", windows)
		}
	})
}
