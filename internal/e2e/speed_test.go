package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestAnyDrawingGivesThePixelsOfRenderingAll(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		seeds, reads := int64(6), 0
		if everyRelease {
			seeds = 30
		}
		// That release goes on using an image's pending paths after it has put them in a sync.Pool, so no two runs agree.
		args := testkit.WithArgs(fmt.Sprint("-paths=", engine != "v2.9.4"))
		for seed := range seeds {
			launch := func(opts ...testkit.Option) *testkit.Game {
				return testkit.Launch(t, gameBinary(t, engine, "painter"), append(opts, args, testkit.WithSeed(seed), testkit.WithTimeout(testTimeout))...)
			}
			all, observed := launch(testkit.WithRenderAll()), launch()
			if a, b := call(t, all.Client(), rpc.Status{}).Render, call(t, observed.Client(), rpc.Status{}).Render; a != "all" || b != "observed" {
				t.Fatalf("they render %s and %s", a, b)
			}
			r := rand.New(rand.NewPCG(uint64(seed), 0))
			for range 12 {
				ticks := oneOf[int64](r, 1, 2, 10, 30, 150)
				noError(t, all.Step(ticks))
				noError(t, observed.Step(ticks))
				if outcomeOf(t, all.Client()).wantSame(t, fmt.Sprint("seed ", seed), outcomeOf(t, observed.Client())); t.Failed() {
					return
				}
			}
			reads += readState[int](t, observed, "reads")
			noError(t, all.Shutdown())
			noError(t, observed.Shutdown())
		}
		if reads < 50 {
			t.Errorf("the programs read back only %d times", reads)
		}
	})
}

func TestSkipDrawDrawsOnlyForWhoLooks(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchProbe(t, engine, testkit.WithSkipDraw())
		noError(t, g.HoldKey("D", 10))
		noError(t, g.Step(88))
		noError(t, g.Expect("x == 10 && updates == 100 && draws == 1"))
		for _, stage := range []string{"", ""} {
			wantPicture(t, screenshot(t, g.Client(), stage), image.Pt(160, 120), map[image.Point]color.RGBA{{10, 0}: red})
		}
		wantPicture(t, screenshot(t, g.Client(), "final"), image.Pt(320, 240), map[image.Point]color.RGBA{{21, 1}: red})
		noError(t, g.Expect("updates == 100 && draws == 2 && layouts == 100"))

		// A Draw that is made up for can crash the game as any can.
		noError(t, g.PressKey("F3"))
		must(g.Screenshot())(t)
		wantError(t, g.Ping(), rpc.KindCrashed, "panicked in Draw at tick 101")

		d := newDesktop(t)
		d.launch("--paused", "--skip-draw", gameBinary(t, engine, "probe"))
		call(t, d.game, rpc.Input{Key: "D", DurationTicks: 10})
		eventually(t, "the window shows the last tick", func() bool {
			picture := must(png.Decode(strings.NewReader(run(t, "", d.env, "import", "-silent", "-window", d.window, "png24:-"))))(t)
			return color.RGBAModel.Convert(picture.At(21, 1)) == red
		})
	})
}

func TestSpeedChangesOnlyHowSoonTicksCome(t *testing.T) {
	t.Parallel()
	engine := newestEngine(t)
	// At 1 TPS and real time, these ticks would take far longer than the tests may.
	const ticks = 4000
	g := launchChance(t, engine)
	call(t, g.Client(), rpc.Speed{TPS: new(1)})
	if r := call(t, g.Client(), rpc.Speed{Factor: new(1e6)}); r.TPS != 1 || r.Factor != 1e6 {
		t.Errorf("got %+v", r)
	}
	call(t, g.Client(), rpc.Resume{})
	call(t, g.Client(), rpc.Delay{Ticks: ticks})
	call(t, g.Client(), rpc.Speed{Factor: new(0.001)})
	// The next tick is due at once, and the one after it in 1000 s.
	last := call(t, g.Client(), rpc.Status{}).Tick
	for range 100 {
		call(t, g.Client(), rpc.GetMousePosition{})
	}
	tick := call(t, g.Client(), rpc.Pause{}).Tick
	if tick > last+1 {
		t.Errorf("the game went on from tick %d to %d", last, tick)
	}

	paused := launchChance(t, engine)
	call(t, paused.Client(), rpc.Speed{TPS: new(1)})
	noError(t, paused.Step(tick-1))
	outcomeOf(t, paused.Client()).wantSame(t, "at speed", outcomeOf(t, g.Client()))
	noError(t, paused.RewindToTick(3))
	noError(t, paused.Expect("elapsed == 2017666667"))
}
