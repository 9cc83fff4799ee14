package explore

import (
	"math/rand/v2"
	"slices"
)

const (
	// One run in longRunOdds is a long one, for the faults that take time.
	longRunOdds = 16
	// One altered replay in dropOdds goes without some of its controls, each of which is dropped with dropChance.
	dropOdds   = 2
	dropChance = 0.4
)

// runLengths says for how many ticks a run from the corpus gives input of its own.
type runLengths struct {
	// A run lasts from least to most ticks, and a long one from most to longest.
	least, most, longest float64
}

var (
	// launchedRuns are long enough to be worth a launch and a replay.
	launchedRuns = runLengths{least: minRunTicks, most: maxRunTicks, longest: maxPlanTicks}
	// restoredRuns start cheaply, so the search can choose more often where to go on.
	restoredRuns = runLengths{least: 200, most: 1500, longest: 20_000}
)

// runLengths goes by whether there are snapshots, unless the user counts runs, which must be alike everywhere.
func (e *explorer) runLengths() runLengths {
	if e.launcher.pool == nil || e.Runs > 0 {
		return launchedRuns
	}
	return restoredRuns
}

// pick returns the length of a run. optimizing is set if the user is after some number.
func (l runLengths) pick(random *rand.Rand, optimizing bool) float64 {
	switch {
	case optimizing:
		// Later runs must replay the plan to the best value, so it had better be short.
		return logUniform(random, l.least, l.most/2)
	case oneIn(random, longRunOdds):
		return logUniform(random, l.most, l.longest)
	default:
		return logUniform(random, l.least, l.most)
	}
}

// maybeDropControls may return a plan without every use of some keys and buttons. The way to a place is full
// of idle presses, and one of them may undo what would matter there, as dropping an item does.
func maybeDropControls(random *rand.Rand, p plan) plan {
	if !oneIn(random, dropOdds) {
		return p
	}
	var dropped []control
	// Without its directions and clicks, a plan would seldom lead to the same place.
	for _, c := range withoutDirections(p.controls()) {
		if !c.Kind.usesCursor() && !c.Kind.usesFinger() && random.Float64() < dropChance {
			dropped = append(dropped, c)
		}
	}
	return p.without(func(_ int, a action) bool { return slices.Contains(dropped, a.control) })
}
