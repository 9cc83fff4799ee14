package explore

import (
	"slices"
	"testing"
)

// playVault plays a plan in a model game. That fails once A has been down for 200 ticks and B has then been pressed
// twice, with no C since the start of all that. So three inputs are the fewest that make it fail.
func playVault(p plan) (ticks int64, fails bool) {
	downUntil := map[string]int64{}
	walked := 0
	knocks := 0
	for tick := range p.Ticks {
		for _, a := range p.actionsIn(tick, tick+1) {
			if a.Name == "B" && downUntil["B"] < tick && walked >= 200 {
				knocks++
			}
			downUntil[a.Name] = tick + a.Ticks
			if a.Name == "C" {
				walked = 0
				knocks = 0
			}
		}
		if downUntil["A"] > tick {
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
		p := generatePlan(seed, 3000, Bounds{}, keysAsked(0, 1, 2, 3, 4, 5))
		ticks, fails := playVault(p)
		if !fails {
			continue
		}
		shrunk++
		short := shrink(p.until(ticks), playVault, func() bool { return false })
		ticks, fails = playVault(short)
		if !fails || ticks != short.Ticks || len(short.Actions) > 4 || short.Ticks > 400 {
			t.Errorf("seed %d: %d inputs became %+v", seed, len(p.Actions), short)
		}
	}
	if shrunk < 10 {
		t.Errorf("only %d plans failed", shrunk)
	}
}

// sinceRestart returns the controls that a plan uses after its last R, and whether it has an R.
func sinceRestart(p plan) (controls []control, restarted bool) {
	for _, a := range p.Actions {
		controls = append(controls, a.control)
		if a.control == key("R") {
			controls = nil
			restarted = true
		}
	}
	return controls, restarted
}

// Each try of a long plan is slow, so there is time for only a few.
func TestShrinkingSoonDropsWhatARestartUndoes(t *testing.T) {
	for seed := range uint64(20) {
		p := generatePlan(seed, 20_000, Bounds{}, keysAsked(0, 1, 2))
		for _, i := range []int{3, len(p.Actions) / 3, len(p.Actions) - 20} {
			p.Actions[i].control = key("R")
		}

		// The game fails after just one series of inputs since its start. With a title screen, it starts at the first R.
		hasTitle := seed%2 == 0
		fatal, _ := sinceRestart(p)
		var played int64
		reproduces := func(candidate plan) (int64, bool) {
			played += candidate.Ticks
			controls, restarted := sinceRestart(candidate)
			started := restarted || !hasTitle
			lastInput := candidate.startOf(max(0, len(candidate.Actions)-1))
			return lastInput + 1, started && slices.Equal(controls, fatal)
		}

		short := shrink(p, reproduces, func() bool { return played > p.Ticks })
		if len(short.Actions) > len(fatal)+4 {
			t.Errorf("seed %d: %d inputs became %d, where %d do", seed, len(p.Actions), len(short.Actions), len(fatal))
		}
	}
}
