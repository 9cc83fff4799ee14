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
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "probe")
		for round := 1; round <= 100; round++ {
			noError(t, g.HoldKey("D", 10))
			if x := readState[int](t, g, "x"); x != 10*round {
				t.Fatalf("after %d holds of 10 ticks, x is %d", round, x)
			}
		}
	})
}

func TestEveryInputFunctionAgrees(t *testing.T) {
	onPlatformsAndOneBrowser(t, func(t *testing.T, on platform) {
		g := on.launch(t, "probe", testkit.WithArgs("-trace"))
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
		wantTrace(t, got,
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
		)
	})
}

// The key table is ebipilot's own, so each entry is checked against the name
// that the engine gives the key that arrives.
func TestEveryKeyArrivesUnderItsName(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "probe", testkit.WithArgs("-trace", "-calm"))
		trace := traceOf(t, g.Client(), func() {
			for key := range keys.Key(keys.Count) {
				noError(t, g.HoldKey(key.String(), 1))
			}
		})
		for key := range keys.Key(keys.Count) {
			// Each key has taken two ticks, and the engine's names lack the prefix "Key".
			line := trace[2*key]
			if !strings.HasPrefix("Key"+line, key.String()+":dp:1 ") {
				t.Errorf("pressing %v gave %s", key, line)
			}
		}
	})
}

// playRandomKeys gives a new probe the same random keys each time, and lets advance run the ticks between them.
// It returns the final state and pixels.
func playRandomKeys(t *testing.T, on platform, advance func(g *testkit.Game, ticks int64)) (string, []byte) {
	t.Helper()
	g := on.launch(t, "probe", testkit.WithArgs("-trace"))
	r := rand.New(rand.NewPCG(1, 2))
	for range 30 {
		call(t, g.Client(), rpc.Input{
			Key:           oneOf(r, "D", "A", "Shift", "Space"),
			DurationTicks: 1 + r.Int64N(8),
			Async:         true,
		})
		advance(g, r.Int64N(6))
	}
	state := call(t, g.Client(), rpc.State{Path: "."}).Value
	picture := must(g.Screenshot())(t)
	return string(state), picture.Pix
}

// However ticks are batched, and whoever looks in between, the game is the same.
func TestLookingAndBatchingChangeNothing(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		wantState, wantPixels := playRandomKeys(t, on, func(g *testkit.Game, ticks int64) {
			noError(t, g.Step(ticks))
		})
		state, pixels := playRandomKeys(t, on, func(g *testkit.Game, ticks int64) {
			for range ticks {
				noError(t, g.Step(1))
				must(g.Screenshot())(t)
				readState[int](t, g, "x")
			}
		})
		if state != wantState {
			t.Errorf("one tick at a time gave\n%s\nbut batches gave\n%s", state, wantState)
		}
		if !slices.Equal(pixels, wantPixels) {
			t.Error("one tick at a time gave other pixels than batches")
		}
	})
}
