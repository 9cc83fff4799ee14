package explore

import (
	"math/rand/v2"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// maxPlaces limits the places that are kept for one objective.
	maxPlaces = 5000
	// One run in bestEntryOdds starts where the best value was reached, rather than from one of the places.
	bestEntryOdds = 8
)

// objective is a number in the game that the search pushes in one direction. The corpus's mutex guards it.
type objective struct {
	name string
	// low is set if the number is pushed down. Its values are then negated, so that greater is always better.
	low bool
	// initial is the value that was first seen, and best the greatest.
	initial, best float64
	// entry leads to the best value.
	entry entry
	// tries counts the times that the objective has been chosen since it reached that value.
	tries int

	// A score gives no hint of where the next point is. So while the number stays at its best, each new place that
	// something is drawn at is worth starting from. places has the values of byPlace in a fixed order.
	byPlace map[probe.Place]*placeCell
	places  []*placeCell
}

// placeCell has the quickest way to a frame with something drawn at one place, while an objective is at its best.
type placeCell struct {
	entry  *entry
	visits int
}

func newObjective(seen *observation, peak probe.Peak) *objective {
	o := &objective{name: peak.Name, low: peak.Low, initial: peak.Height}
	o.setBest(seen, peak)
	return o
}

// setBest records a new best value, and forgets what was known of the previous one.
func (o *objective) setBest(seen *observation, peak probe.Peak) {
	o.best = peak.Height
	o.entry = seen.entryUntil(peak.Tick)
	o.tries = 0
	o.byPlace = map[probe.Place]*placeCell{}
	o.places = nil
}

// update records a peak of the number, and reports whether it is a new best, or the same best with a new place.
func (o *objective) update(seen *observation, peak probe.Peak) bool {
	if peak.Height > o.best {
		o.setBest(seen, peak)
		return true
	}
	if peak.Height != o.best {
		return false
	}
	if muchShorter(peak.Tick-seen.origin, o.entry.plan.Ticks) {
		o.entry = seen.entryUntil(peak.Tick)
	}
	if o.best > o.initial && peak.Holds {
		return o.addPlaces(seen)
	}
	return false
}

// addPlaces records the places in a segment's last frame, and reports whether any is new.
func (o *objective) addPlaces(seen *observation) bool {
	before := len(o.places)
	for _, place := range seen.result.Places {
		known := o.byPlace[place]
		switch {
		case known != nil:
			known.visits++
			if seen.plan.Ticks < known.entry.plan.Ticks {
				known.entry = seen.entry()
			}
		case len(o.places) < maxPlaces:
			added := &placeCell{entry: seen.entry(), visits: 1}
			o.byPlace[place] = added
			o.places = append(o.places, added)
		}
	}
	return len(o.places) > before
}

// chooseEntry returns an entry with the number at its best, preferring places that are rare and quick to reach.
func (o *objective) chooseEntry(random *rand.Rand) entry {
	if len(o.places) == 0 || oneIn(random, bestEntryOdds) {
		return o.entry
	}
	chosen := pickWeighted(random, o.places, func(place *placeCell) float64 {
		cost := float64(launchCostTicks + place.entry.plan.Ticks)
		return 1 / float64(place.visits*place.visits) / cost
	})
	chosen.visits++
	return *chosen.entry
}

// setbackDetector notices when a run loses its progress on an objective, as it does after a game over.
// There is no point in playing on from there.
type setbackDetector struct {
	name string
	low  bool
	// threshold is half way from the objective's initial value to its best.
	threshold float64
	// above is set if the number reached the threshold in the last segment.
	above bool
}

func (o *objective) newSetbackDetector() *setbackDetector {
	return &setbackDetector{name: o.name, low: o.low, threshold: (o.initial + o.best) / 2}
}

// update reads a segment's peaks. It reports whether the number has fallen below the threshold, and at which game tick.
func (d *setbackDetector) update(result probe.Result) (tick int64, fell bool) {
	wasAbove := d.above
	for _, peak := range result.Peaks {
		if peak.Name != d.name {
			continue
		}
		if peak.Low == d.low {
			d.above = peak.Height >= d.threshold
			if wasAbove && !d.above {
				return result.Tick, true
			}
			continue
		}
		// The peak in the other direction is the segment's worst value, negated.
		worst := -peak.Height
		if wasAbove && worst < d.threshold {
			return peak.Tick, true
		}
	}
	return 0, false
}
