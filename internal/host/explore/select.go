package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// Of every startShares runs, these many start in each way. The rest start from a cell.
const (
	startShares      = 20
	freshStartShares = 1
	objectiveShares  = 3
	// optimizingShares replaces objectiveShares if the user has given a goal or something to maximize.
	optimizingShares = 17
)

const (
	// staleTries is after how many tries without progress an objective gives half of its turns to the cells.
	// It may already be at the most that there can be.
	staleTries = 1000
	// visitsExponent is how strongly cells with many visits are passed over.
	visitsExponent = 1.5
	// One run in alternateOdds that starts from a cell uses its alternate entry.
	alternateOdds = 3

	// A plan may end where the game is already lost, as in a fall. So rewindShares runs in rewindOdds leave it early,
	// and so does one in objectiveRewindOdds of the others that start from an objective.
	rewindShares        = 2
	rewindOdds          = 5
	objectiveRewindOdds = 3
	minRewindTicks      = 10
	maxRewindTicks      = 300
)

// choose returns an entry to start a run from: the empty one, one to a rare feature, or one to an objective.
// optimizing is set if the user is after some number. The detector is nil unless the entry is an objective's.
func (c *corpus) choose(random *rand.Rand, optimizing bool) (entry, *setbackDetector) {
	c.mu.Lock()
	defer c.mu.Unlock()
	roll := random.IntN(startShares)
	if roll < freshStartShares || len(c.cells) == 0 {
		return entry{}, nil
	}

	shares := objectiveShares
	if optimizing {
		shares = optimizingShares
	}
	var target *objective
	if roll < freshStartShares+shares {
		target = c.chooseObjective(random)
	}

	var start entry
	var setback *setbackDetector
	if target != nil {
		start = target.chooseEntry(random)
		setback = target.newSetbackDetector()
	} else {
		start = c.chooseCellEntry(random)
	}
	start.plan = varyEnd(random, start.plan, target != nil)
	return start, setback
}

// hasProgress reports whether any objective has got beyond its first value.
func (c *corpus) hasProgress() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.objectives, func(o *objective) bool { return o.best != o.initial })
}

// chooseObjective returns an objective that has made progress, preferring those with few tries.
// It returns nil if there is none, or if the chosen one gives up its turn.
func (c *corpus) chooseObjective(random *rand.Rand) *objective {
	var candidates []*objective
	for _, o := range c.objectives {
		if o.best != o.initial {
			candidates = append(candidates, o)
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	chosen := pickWeighted(random, candidates, func(o *objective) float64 {
		return 1 / math.Sqrt(float64(1+o.tries))
	})
	chosen.tries++
	if random.IntN(staleTries+chosen.tries) >= staleTries {
		return nil
	}
	return chosen
}

// chooseCellEntry returns an entry of some cell, preferring cells that are rare and quick to reach.
func (c *corpus) chooseCellEntry(random *rand.Rand) entry {
	chosen := pickWeighted(random, c.cells, func(candidate *cell) float64 {
		cost := float64(launchCostTicks + candidate.shortest.plan.Ticks)
		return candidate.weight / math.Pow(float64(candidate.visits), visitsExponent) / cost
	})
	chosen.visits++
	if oneIn(random, alternateOdds) {
		return *chosen.alternate
	}
	return *chosen.shortest
}

// varyEnd may cut a plan short, and may release what it holds down at its end.
func varyEnd(random *rand.Rand, p plan, ofObjective bool) plan {
	rewind := random.IntN(rewindOdds) < rewindShares
	if !rewind && ofObjective {
		rewind = oneIn(random, objectiveRewindOdds)
	}
	if rewind {
		ticks := int64(logUniform(random, minRewindTicks, maxRewindTicks))
		p = p.until(max(0, p.Ticks-ticks))
	}
	if oneIn(random, 2) {
		p = p.released()
	}
	return p
}

// bestPlans returns up to limit plans to start a later search with: the objectives', and then the rarest cells'.
func (c *corpus) bestPlans(limit int) []plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	var plans []plan
	for _, o := range c.objectives {
		plans = appendUncovered(plans, o.entry.plan, limit)
	}
	cells := slices.Clone(c.cells)
	slices.SortStableFunc(cells, func(a, b *cell) int { return cmp.Compare(b.rarity(), a.rarity()) })
	for _, rare := range cells {
		plans = appendUncovered(plans, rare.shortest.plan, limit)
	}
	return plans
}

// appendUncovered adds a plan to a list that has fewer than limit, unless replaying one of those passes through it.
func appendUncovered(plans []plan, p plan, limit int) []plan {
	covers := func(longer plan) bool { return longer.startsWith(p) }
	if len(plans) >= limit || slices.ContainsFunc(plans, covers) {
		return plans
	}
	return append(plans, p)
}

func (c *cell) rarity() float64 { return c.weight / float64(c.visits) }
