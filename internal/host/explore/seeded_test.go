package explore

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// fakeGame makes up probe results from the input that it is given, so a change to one input changes all that follows.
type fakeGame struct {
	played int64
	state  uint64
	score  float64
}

const fakeOrigin = 1

func (g *fakeGame) ticksPlayed() int64 { return g.played }

func (g *fakeGame) startTick() int64 { return fakeOrigin }

func (g *fakeGame) play(p plan, to int64, stopOnNewControl bool) (probe.Result, *outcome, error) {
	for _, a := range p.until(to).Actions[len(p.until(g.played).Actions):] {
		g.state = g.state*31 + uint64(a.At) + uint64(len(a.Name))
	}
	random := rand.New(rand.NewPCG(g.state, uint64(to)))
	if stopOnNewControl && random.IntN(6) == 0 {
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
	return g.result(random), nil, nil
}

func (g *fakeGame) result(random *rand.Rand) probe.Result {
	tick := g.played + fakeOrigin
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

func hashJSON(t *testing.T, sum hash.Hash, value any) {
	t.Helper()
	if err := json.NewEncoder(sum).Encode(value); err != nil {
		t.Fatal(err)
	}
}

type outcome = ending

func searchFakeGame(t *testing.T, sum hash.Hash, o Options) {
	t.Helper()
	e := &explorer{Options: o, archive: newArchive(), lore: newLore(o.Bounds), scores: scoresIn(o.Goal)}
	e.counted.Seed = new(int64(7))
	var err error
	if e.stored, err = load(o.Out, "fake"); err != nil {
		t.Fatal(err)
	}
	for range 150 {
		r := e.newRun(e.runs.Add(1))
		g := &fakeGame{}
		func() {
			for seen := (probe.Result{}); g.played < min(r.limit, maxTicks); {
				replaying, to := g.played < r.known, r.next(g.played, seen)
				var end *ending
				switch seen, end, err = g.play(r.plan, to, (r.player.greedy || !replaying) && !r.Blind); {
				case end != nil:
					r.over(end.ticks, true)
					return
				}
				seen.Peaks = append(seen.Peaks, r.scores.peaks(seen)...)
				if fresh := r.archive.note(r.number, way{r.plan.until(g.played), r.player.mood}, seen, 1, replaying); fresh && !r.Blind && !replaying {
					r.limit, r.player.moodEnds = max(r.limit, g.played+encore), max(r.player.moodEnds, g.played+encore/4)
				}
				if tick, fallen := r.ascent.fallen(seen); fallen && !replaying {
					r.over(tick-1, true)
					return
				}
			}
			r.over(g.played, false)
		}()
		hashJSON(t, sum, r.plan)
	}
	if err := e.save(); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(filepath.Join(o.Out, storeFile))
	if err != nil {
		t.Fatal(err)
	}
	sum.Write(saved)
}

// A seed must keep giving the same runs and the same corpus.json. The digests change with any change to the search's
// tuning, or to the order in which it draws random numbers. Renew them only if that is intended.
func TestASeedGivesTheSameSearch(t *testing.T) {
	bounds, err := ParseBounds([]string{"A", "D", "Space", "mouse"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		name    string
		options Options
		want    string
	}{
		{name: "coverage", want: "a3e93cd51ac1e380"},
		{name: "goal", options: Options{Goal: `text("Coins: 30")`}, want: "c1f70ff7edd214c4"},
		{name: "bounds", options: Options{Bounds: bounds, Maximize: []string{"score"}}, want: "b37a5b1c1af25d0f"},
		{name: "blind", options: Options{Bounds: bounds, Blind: true}, want: "5c0bbf1ff0fb09e7"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			test.options.Out = t.TempDir()
			sum := sha256.New()
			searchFakeGame(t, sum, test.options)
			// The second search resumes the first.
			searchFakeGame(t, sum, test.options)
			if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != test.want {
				t.Errorf("the digest is %s, want %s", got, test.want)
			}
		})
	}
}

func TestShrinkingTriesTheSamePlans(t *testing.T) {
	sum := sha256.New()
	asked := append(keysAsked(0, 1, 2, 3, 4, 5), probe.Question{Device: probe.Button})
	for seed := range uint64(60) {
		p := madeUp(seed, 3000, Bounds{}, asked...)
		ticks, fails := vaulted(p)
		if !fails {
			continue
		}
		play := func(candidate plan) (int64, bool) {
			hashJSON(t, sum, candidate)
			return vaulted(candidate)
		}
		hashJSON(t, sum, shrink(p.until(ticks), play, func() bool { return false }))
	}
	const want = "7bc77a384110a9d1"
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}
