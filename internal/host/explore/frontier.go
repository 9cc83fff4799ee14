package explore

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// One choice in recentOdds presses on from the latest discoveries. The rest go back for what was passed by.
	recentOdds = 2
	// areaExponent is how strongly an area is passed over for its own runs, besides those of its landmarks.
	areaExponent = 0.2
	// doomedWeight is how much less likely a cell is to be chosen if its way is doomed.
	doomedWeight = 0.2

	// One run in backOdds leaves the way to its cell a little early, since a jump or a wait may have to start before it.
	backOdds     = 2
	minBackTicks = 4
	maxBackTicks = 80
	// One run in keepHoldsOdds goes on with what its way holds down.
	keepHoldsOdds = 10
)

// area is the cells of one block in one stage.
type area struct {
	cells []*archiveCell
	// runs counts those that have come to the area.
	runs      int
	landmarks []*landmark
}

// frontier chooses the cells from which runs start. The archive's mutex guards it.
type frontier struct {
	byKey map[cellKey]*area
	// areas has the values of byKey in a fixed order.
	areas     []*area
	landmarks landmarks
}

func newFrontier(filter *factFilter) *frontier {
	return &frontier{
		byKey:     map[cellKey]*area{},
		landmarks: landmarks{filter: filter, byKey: map[landmarkKey]*landmark{}},
	}
}

// add puts a new cell in its area.
func (f *frontier) add(c *archiveCell) {
	key := cellKey{square: blockOf(c.square), stage: c.stage.name}
	if f.byKey[key] == nil {
		f.byKey[key] = &area{landmarks: f.landmarks.of(key.square, c.stage)}
		f.areas = append(f.areas, f.byKey[key])
	}
	c.area = f.byKey[key]
	c.area.cells = append(c.area.cells, c)
}

// regroup makes the areas anew, for cells whose stages have changed. The landmarks keep their counts.
func (f *frontier) regroup(cells []*archiveCell) {
	clear(f.byKey)
	f.areas = nil
	for _, c := range cells {
		f.add(c)
		c.area.runs = max(c.area.runs, c.runs)
	}
}

// countRun records that one run has been to some cells. It counts once for each cell, area and landmark.
func countRun(cells []*archiveCell) {
	counts := map[*int]bool{}
	for _, c := range cells {
		counts[&c.runs] = true
		counts[&c.area.runs] = true
		for _, l := range c.area.landmarks {
			counts[&l.runs] = true
		}
	}
	for count := range counts {
		*count++
	}
}

// bestLandmark returns an area's most promising landmark, and its promise.
func (f *frontier) bestLandmark(a *area, recent bool) (best *landmark, promise float64) {
	for _, l := range a.landmarks {
		if p := f.landmarks.promise(l, recent); best == nil || p > promise {
			best = l
			promise = p
		}
	}
	return best, promise
}

// weight returns how likely an area is to be chosen.
func (f *frontier) weight(a *area, recent bool) float64 {
	_, weight := f.bestLandmark(a, recent)
	if !slices.ContainsFunc(a.cells, func(c *archiveCell) bool { return !c.way.doomed }) {
		weight *= doomedWeight
	}
	return weight / math.Pow(float64(a.runs), areaExponent)
}

// departure is where a run starts from the archive.
type departure struct {
	plan plan
	// open has the directions in which there is something left to find.
	open []direction
}

// choose returns a departure from a cell or from just before it. There must be a cell.
func (f *frontier) choose(random *rand.Rand) departure {
	recent := oneIn(random, recentOdds)
	chosenArea := pickWeighted(random, f.areas, func(a *area) float64 { return f.weight(a, recent) })
	best, _ := f.bestLandmark(chosenArea, recent)
	for _, l := range chosenArea.landmarks {
		l.starts++
	}
	chosen := pickWeighted(random, chosenArea.cells, func(c *archiveCell) float64 {
		if c.way.doomed {
			return doomedWeight / float64(c.runs)
		}
		return 1 / float64(c.runs)
	})

	p := chosen.way.plan
	if chosen.way.doomed || oneIn(random, backOdds) {
		p = p.until(max(0, p.Ticks-int64(logUniform(random, minBackTicks, maxBackTicks))))
	}
	if !oneIn(random, keepHoldsOdds) {
		p = p.released()
	}
	return departure{plan: p, open: slices.Clone(best.open)}
}

// bestPlans returns up to limit plans for a later search to find the cells again with. They lead to the most promising
// areas, in turn by each of the two measures.
func (f *frontier) bestPlans(limit int) []plan {
	recent := f.ranked(true)
	var plans []plan
	for i, a := range f.ranked(false) {
		plans = appendUncovered(plans, recent[i].bestWay().plan, limit)
		plans = appendUncovered(plans, a.bestWay().plan, limit)
	}
	return plans
}

// ranked returns the areas, the likeliest to be chosen first.
func (f *frontier) ranked(recent bool) []*area {
	weights := map[*area]float64{}
	for _, a := range f.areas {
		weights[a] = f.weight(a, recent)
	}
	areas := slices.Clone(f.areas)
	slices.SortStableFunc(areas, func(a, b *area) int { return cmp.Compare(weights[b], weights[a]) })
	return areas
}

func (a *area) bestWay() way {
	best := a.cells[0].way
	for _, c := range a.cells {
		if c.way.better(best) {
			best = c.way
		}
	}
	return best
}
