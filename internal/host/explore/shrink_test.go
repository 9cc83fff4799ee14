package explore

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// madeUp returns what a player gives a game that asks about some things.
func madeUp(seed uint64, ticks int64, bounds Bounds, asked ...probe.Question) (p plan) {
	player := newPlayer(rand.New(rand.NewPCG(seed, 0)), newLore(bounds), way{})
	for p.Ticks < ticks {
		p = player.extend(p, probe.Result{Asked: asked, Screen: rpc.Size{Width: 100, Height: 80}, Texts: []rpc.Label{{Text: "Go", Box: rpc.Box{Width: 9, Height: 9}}}})
	}
	return p
}

func keysAsked(indexes ...int) (asked []probe.Question) {
	for _, i := range indexes {
		asked = append(asked, probe.Question{Device: probe.Key, Index: i})
	}
	return asked
}

// vaulted is a game that fails once A has been down for 200 ticks and B has then
// been pressed twice, with no C since the start of all that. So three inputs are the fewest.
func vaulted(p plan) (ticks int64, fails bool) {
	down, walked, knocks := map[string]int64{}, 0, 0
	for tick := range p.Ticks {
		for _, a := range p.Actions[len(p.until(tick).Actions):len(p.until(tick+1).Actions)] {
			if a.Name == "B" && down["B"] < tick && walked >= 200 {
				knocks++
			}
			if down[a.Name] = tick + a.Ticks; a.Name == "C" {
				walked, knocks = 0, 0
			}
		}
		if down["A"] > tick {
			walked++
		}
		if knocks == 2 {
			return tick + 1, true
		}
	}
	return 0, false
}

func TestShrinkingKeepsTheFailureAndComesNearTheFewestInputs(t *testing.T) {
	shrunk := 0
	for seed := range uint64(100) {
		p := madeUp(seed, 3000, Bounds{}, keysAsked(0, 1, 2, 3, 4, 5)...)
		ticks, fails := vaulted(p)
		if !fails {
			continue
		}
		shrunk++
		short := shrink(p.until(ticks), vaulted, func() bool { return false })
		if ticks, fails := vaulted(short); !fails || ticks != short.Ticks || len(short.Actions) > 4 || short.Ticks > 400 {
			t.Errorf("seed %d: %d inputs became %+v", seed, len(p.Actions), short)
		}
	}
	if shrunk < 10 {
		t.Errorf("only %d plans failed", shrunk)
	}
}

// Each try of a long plan is slow, so there is time for only a few.
func TestShrinkingSoonDropsWhatARestartUndoes(t *testing.T) {
	restart := control{keyKind, "R"}
	// The game fails after just one series of inputs since its start. With a title, it starts at the first R.
	since := func(p plan, title bool) (series []control, begun bool) {
		for _, a := range p.Actions {
			if series = append(series, a.control); a.control == restart {
				series, begun = nil, true
			}
		}
		return series, begun || !title
	}
	for seed := range uint64(20) {
		p, title := madeUp(seed, 20_000, Bounds{}, keysAsked(0, 1, 2)...), seed%2 == 0
		for _, i := range []int{3, len(p.Actions) / 3, len(p.Actions) - 20} {
			p.Actions[i].control = restart
		}
		fatal, _ := since(p, title)
		var played int64
		short := shrink(p, func(q plan) (int64, bool) {
			played += q.Ticks
			series, begun := since(q, title)
			return q.startOf(max(0, len(q.Actions)-1)) + 1, begun && slices.Equal(series, fatal)
		}, func() bool { return played > p.Ticks })
		if len(short.Actions) > len(fatal)+4 {
			t.Errorf("seed %d: %d inputs became %d, where %d do", seed, len(p.Actions), len(short.Actions), len(fatal))
		}
	}
}

func TestInputStaysWithinItsBounds(t *testing.T) {
	var everything []probe.Question
	for _, d := range []probe.Device{probe.Key, probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch, probe.PadButton, probe.RawAxis} {
		everything = append(everything, probe.Question{Device: d, Index: probe.Any})
	}
	used := func(only, skip []string) (controls []control) {
		bounds, err := ParseBounds(only, skip)
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(20) {
			p := madeUp(seed, 2000, bounds, everything...)
			if err := (store{Plans: []plan{p}}).check(); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			for _, a := range p.Actions {
				if !slices.Contains(controls, a.control) {
					controls = append(controls, a.control)
				}
			}
		}
		return controls
	}
	if got := used([]string{"space", "Esc", "wheel"}, []string{"KeyEscape"}); len(got) != 2 || !slices.Contains(got, control{keyKind, "Space"}) || !slices.Contains(got, control{Kind: wheelKind}) {
		t.Errorf("got %v", got)
	}
	got := used(nil, []string{"Q", "mouse"})
	if len(got) < 100 || slices.ContainsFunc(got, func(c control) bool { return c == control{keyKind, "Q"} || slices.Contains(devices["mouse"], c.Kind) }) {
		t.Errorf("got %v", got)
	}
}
