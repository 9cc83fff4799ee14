package e2e

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestHoldIsExactEveryTime(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchProbe(t, engine)
		for round := 1; round <= 100; round++ {
			noError(t, g.HoldKey("D", 10))
			if x := readState[int](t, g, "x"); x != 10*round {
				t.Fatalf("after %d holds of 10 ticks, x is %d", round, x)
			}
		}
	})
}

// traceOf returns what the probe was told of input on each tick of play.
func traceOf(t *testing.T, c *rpc.Client, play func()) []string {
	t.Helper()
	start := call(t, c, rpc.Pause{}).Tick
	play()
	return decodeJSON[[]string](t, call(t, c, rpc.State{Path: "trace", Limit: 1 << 30}).Value)[start:]
}

func wantTrace(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("the game saw:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEveryInputFunctionAgrees(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchProbe(t, engine, testkit.WithArgs("-trace"))
		got := traceOf(t, g.Client(), func() {
			noError(t, g.HoldKey("A", 2))
			noError(t, g.PressKey("Up"))
			noError(t, g.PressKey("Up"))
			noError(t, g.ReleaseKey("Up"))
			noError(t, g.ReleaseKey("Up"))
			noError(t, g.MoveMouse(40, 30))
			call(t, g.Client(), rpc.Input{Key: "1", DurationTicks: 1, Async: true})
			call(t, g.Client(), rpc.Wheel{X: 0.5, Y: -3, Async: true})
			noError(t, g.HoldMouseButton("right", 2))
			noError(t, g.MoveMouse(0, 0))
		})
		want := []string{
			`A:dp:1 [[A] [A] []] chars="a" @0,0`,
			`A:d:2 [[A] [] []] @0,0`,
			`A:r:0 [[] [] [A]] @0,0`,
			`ArrowUp:dp:1 [[ArrowUp] [ArrowUp] []] @0,0`,
			`ArrowUp:d:2 [[ArrowUp] [] []] @0,0`,
			`ArrowUp:r:0 [[] [] [ArrowUp]] @0,0`,
			`@0,0`,
			`@40,30`,
			`Digit1:dp:1 Mouse2:dp:1 [[Digit1] [Digit1] []] chars="1" wheel=0.5,-3 @40,30`,
			`Digit1:r:0 Mouse2:d:2 [[] [] [Digit1]] @40,30`,
			`Mouse2:r:0 @40,30`,
			`@0,0`,
		}
		wantTrace(t, got, want...)
	})
}

// The key table is ebipilot's own, so each entry is checked against the name
// that the engine gives the key that arrives.
func TestEveryKeyArrivesUnderItsName(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		g := launchProbe(t, engine, testkit.WithArgs("-trace", "-calm"))
		trace := traceOf(t, g.Client(), func() {
			for k := range keys.Key(keys.Count) {
				noError(t, g.HoldKey(k.String(), 1))
			}
		})
		for k := range keys.Key(keys.Count) {
			if line := trace[2*k]; !strings.HasPrefix("Key"+line, k.String()+":dp:1 ") {
				t.Errorf("pressing %v gave %s", k, line)
			}
		}
	})
}

// However ticks are batched, and whoever looks in between, the game is the same.
func TestLookingAndBatchingChangeNothing(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		play := func(advance func(g *testkit.Game, ticks int64)) (state string, picture []byte) {
			g := launchProbe(t, engine, testkit.WithArgs("-trace"))
			random := rand.New(rand.NewPCG(1, 2))
			for range 30 {
				key := []string{"D", "A", "Shift", "Space"}[random.IntN(4)]
				call(t, g.Client(), rpc.Input{Key: key, DurationTicks: 1 + random.Int64N(8), Async: true})
				advance(g, random.Int64N(6))
			}
			return string(call(t, g.Client(), rpc.State{Path: "."}).Value), must(g.Screenshot())(t).Pix
		}
		wantState, wantPicture := play(func(g *testkit.Game, ticks int64) { noError(t, g.Step(ticks)) })
		state, picture := play(func(g *testkit.Game, ticks int64) {
			for range ticks {
				noError(t, g.Step(1))
				must(g.Screenshot())(t)
				readState[int](t, g, "x")
			}
		})
		if state != wantState || !slices.Equal(picture, wantPicture) {
			t.Errorf("one tick at a time gave\n%s\nbut batches gave\n%s", state, wantState)
		}
	})
}
