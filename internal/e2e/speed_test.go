package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestAnyDrawingGivesThePixelsOfRenderingAll(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		seeds := int64(6)
		if everyRelease {
			seeds = 30
		}
		reads := 0
		for seed := range seeds {
			reads += comparePainters(t, on, seed)
		}
		if reads < 50 {
			t.Errorf("the programs read back only %d times", reads)
		}
	})
}

// comparePainters runs one seed's drawing program with everything rendered, and with only what is observed. It ends
// the test at the first difference, and returns how often the program read pixels back.
func comparePainters(t *testing.T, on platform, seed int64) int {
	t.Helper()
	// v2.9.4 goes on using an image's pending paths after it has put them in a sync.Pool, so no two runs agree.
	args := testkit.WithArgs(fmt.Sprint("-paths=", on.engine != "v2.9.4"))
	all := on.launch(t, "painter", args, testkit.WithSeed(seed), testkit.WithRenderAll())
	observed := on.launch(t, "painter", args, testkit.WithSeed(seed))
	wantRenderMode(t, all, "all")
	wantRenderMode(t, observed, "observed")

	r := rand.New(rand.NewPCG(uint64(seed), 0))
	for range 10 {
		ticks := oneOf[int64](r, 1, 2, 10, 30, 300)
		noError(t, all.Step(ticks))
		noError(t, observed.Step(ticks))
		if r.IntN(3) == 0 {
			// This must leave no trace.
			call(t, observed.Client(), rpc.Screenshot{Base64: true, Quick: true})
		}
		want := outcomeOf(t, all.Client())
		want.wantSame(t, fmt.Sprint("seed ", seed), outcomeOf(t, observed.Client()))
		if t.Failed() {
			t.FailNow()
		}
	}
	reads := readState[int](t, observed, "reads")
	noError(t, all.Shutdown())
	noError(t, observed.Shutdown())
	return reads
}

func wantRenderMode(t *testing.T, g *testkit.Game, want string) {
	t.Helper()
	if got := call(t, g.Client(), rpc.Status{}).Render; got != want {
		t.Fatalf("the game renders %q, want %q", got, want)
	}
}

func TestSkipDrawDrawsOnlyForWhoLooks(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "probe", testkit.WithSkipDraw())
		noError(t, g.HoldKey("D", 10))
		noError(t, g.Step(88))
		noError(t, g.Expect("x == 10 && updates == 100 && draws == 1"))

		// Three looks at one tick cost one Draw.
		for range 2 {
			screen := screenshot(t, g.Client(), "")
			wantSize(t, screen, 160, 120)
			wantPixel(t, screen, 10, 0, red)
		}
		final := screenshot(t, g.Client(), "final")
		wantSize(t, final, 320, 240)
		wantPixel(t, final, 21, 1, red)
		noError(t, g.Expect("updates == 100 && draws == 2 && layouts == 100"))

		// A Draw that runs late can crash the game, as any Draw can.
		noError(t, g.PressKey("F3"))
		must(g.Screenshot())(t)
		wantError(t, g.Ping(), rpc.KindCrashed, "panicked in Draw at tick 101")
	})
}

func TestSkipDrawStillShowsTheLastTickInAWindow(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", "--skip-draw", gameBinary(t, engine, "probe"))
		call(t, d.game, rpc.Input{Key: "D", DurationTicks: 10})
		eventually(t, "the window shows the last tick", func() bool {
			return pixelAt(d.windowPicture(), 21, 1) == red
		})
	})
}

func TestSpeedChangesOnlyHowSoonTicksCome(t *testing.T) {
	t.Parallel()
	engine := newestEngine(t)
	g := launchChance(t, engine)
	call(t, g.Client(), rpc.Speed{TPS: new(1)})
	fast := call(t, g.Client(), rpc.Speed{Factor: new(1e6)})
	if fast.TPS != 1 || fast.Factor != 1e6 {
		t.Errorf("got %+v", fast)
	}
	// At 1 TPS and real time, these ticks would take far longer than the tests may.
	call(t, g.Client(), rpc.Resume{})
	call(t, g.Client(), rpc.Delay{Ticks: 4000})

	// The next tick is due at once, and the one after it in 1000 s. Requests in between must not bring it forward.
	call(t, g.Client(), rpc.Speed{Factor: new(0.001)})
	slowedAt := call(t, g.Client(), rpc.Status{}).Tick
	for range 100 {
		call(t, g.Client(), rpc.GetMousePosition{})
	}
	tick := call(t, g.Client(), rpc.Pause{}).Tick
	if tick > slowedAt+1 {
		t.Errorf("the game went on from tick %d to %d", slowedAt, tick)
	}

	// A game that is stepped to the same tick ends up the same.
	stepped := launchChance(t, engine)
	call(t, stepped.Client(), rpc.Speed{TPS: new(1)})
	noError(t, stepped.Step(tick-1))
	want := outcomeOf(t, stepped.Client())
	want.wantSame(t, "at speed", outcomeOf(t, g.Client()))

	// A rewind replays the change of TPS.
	noError(t, stepped.RewindToTick(3))
	noError(t, stepped.Expect("elapsed == 2017666667"))
}
