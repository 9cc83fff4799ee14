package explore

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustParseBounds(t *testing.T, only, skip []string) Bounds {
	t.Helper()
	bounds, err := ParseBounds(only, skip)
	must(t, err)
	return bounds
}

func keysAsked(indexes ...int) []probe.Question {
	var asked []probe.Question
	for _, i := range indexes {
		asked = append(asked, probe.Question{Device: probe.Key, Index: i})
	}
	return asked
}

// generatePlan returns at least ticks of the input that is generated for a game which always asks the same questions.
func generatePlan(seed uint64, ticks int64, bounds Bounds, asked []probe.Question) plan {
	g := newGenerator(rand.New(rand.NewPCG(seed, 0)), newControlStats(bounds), entry{})
	seen := probe.Result{
		Asked:  asked,
		Screen: rpc.Size{Width: 100, Height: 80},
		Texts:  []rpc.Label{{Text: "Go", Box: rpc.Box{Width: 9, Height: 9}}},
	}
	var p plan
	for p.Ticks < ticks {
		p = g.extend(p, seen)
	}
	return p
}

// playFakeRun makes the explorer's next run in a fake game, and returns the run's plan.
func playFakeRun(t *testing.T, e *explorer, g *fakeGame) plan {
	t.Helper()
	r := e.newRun(e.runs.Add(1))
	_, err := r.play(t.Context(), g)
	must(t, err)
	return r.plan
}

// fakeGame makes up probe results from the input that it is given, so a change to one input changes all that follows.
type fakeGame struct {
	played int64
	state  uint64
	score  float64
	// unhooked makes the game one that cannot report what it asks about.
	unhooked bool
}

func (g *fakeGame) ticksPlayed() int64 { return g.played }

func (g *fakeGame) track(probe.Tracking) {}

func (g *fakeGame) startTick() int64 { return firstTick }

func (g *fakeGame) play(_ context.Context, p plan, to int64, stopEarly bool) (probe.Result, *outcome, error) {
	for _, a := range p.actionsIn(g.played, to) {
		g.state = g.state*31 + uint64(a.At) + uint64(len(a.Name))
	}
	random := rand.New(rand.NewPCG(g.state, uint64(to)))
	if stopEarly && random.IntN(6) == 0 {
		to = g.played + 1 + random.Int64N(to-g.played)
	}
	g.played = to
	if random.IntN(150) == 0 {
		return probe.Result{}, &outcome{ticks: to}, nil
	}
	switch random.IntN(40) {
	case 0:
		g.score = 0
	case 1, 2, 3:
		g.score = min(g.score+1, 5)
	}
	result := g.result(random)
	if g.unhooked {
		result.Asked = nil
		result.Unhooked = true
	}
	return result, nil, nil
}

func (g *fakeGame) result(random *rand.Rand) probe.Result {
	tick := g.played + firstTick
	r := probe.Result{
		Tick:   tick,
		Hits:   []probe.Hit{probe.Hit(random.ExpFloat64() * 20)},
		Asked:  keysAsked(0, 3, 18, 22, 28, 30),
		Values: []string{fmt.Sprint("room=", int(random.ExpFloat64()*2))},
		Places: []probe.Place{probe.Place(random.IntN(30))},
		Screen: rpc.Size{Width: 100, Height: 80},
		Peaks: []probe.Peak{
			{Name: "score", Height: g.score, Tick: tick, Holds: true},
			{Name: "score", Low: true, Height: -g.score, Tick: tick, Holds: true},
		},
	}
	sometimes := []probe.Device{
		probe.Key, probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch,
		probe.Pad, probe.PadButton, probe.PadAxis, probe.RawButton, probe.RawAxis,
	}
	for _, device := range sometimes {
		if random.IntN(8) == 0 {
			r.Asked = append(r.Asked, probe.Question{Device: device, Index: random.IntN(3)})
		}
	}
	if random.IntN(3) == 0 {
		r.Texts = []rpc.Label{
			{Text: fmt.Sprint("Coins: ", random.IntN(20)), Box: rpc.Box{Width: 40, Height: 9}},
			{Text: "Quit", Box: rpc.Box{Y: 20, Width: 20, Height: 9}},
		}
	}
	return r
}
