package explore

import (
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// A block is blockColumns by blockRows squares. A search can afford far fewer runs than there are cells, so it goes
	// by what it has done in a whole block.
	blockColumns = 4
	blockRows    = 2
	// airborneWeight is how much less a block matters in the air, where there are many and none is a place to stay.
	airborneWeight = 0.003
	// Each open side, up to maxOpenSides, makes a landmark edgeFactor times as promising. So runs start at the ends of
	// the known ground, and not all along it.
	edgeFactor   = 20
	maxOpenSides = 3
	// passWeight is the part of a start that a run counts for if it only passes by.
	passWeight = 0.1
	// effortExponent is how strongly a landmark is passed over for the runs that it has had, and ageExponent for the
	// discoveries since it.
	effortExponent = 2
	ageExponent    = 1.5
)

func blockOf(s probe.Square) probe.Square {
	s.Column = floorDiv(s.Column, blockColumns)
	s.Row = floorDiv(s.Row, blockRows)
	return s
}

func floorDiv(n, divisor int) int { return int(math.Floor(float64(n) / float64(divisor))) }

func beside(block probe.Square, d direction) probe.Square {
	switch d {
	case right:
		block.Column++
	case left:
		block.Column--
	case down:
		block.Row++
	default:
		block.Row--
	}
	return block
}

// landmarkKey is a fact in a block of the world. The zero fact stands for being there at all.
type landmarkKey struct {
	block probe.Square
	fact  fact
}

// landmark is one fact having been brought to one block, whatever else held. So a key makes all the world new again,
// but another mix of the same coins does not.
type landmark struct {
	key landmarkKey
	// runs counts those that have come by, and starts those that were started there.
	runs, starts int
	// discovery is the sum of all the discoveries just after this one.
	discovery float64
	// open has the directions in which the next block lacks this landmark.
	open []direction
}

// landmarks has all that runs have reached. The archive's mutex guards it.
type landmarks struct {
	filter *factFilter
	byKey  map[landmarkKey]*landmark
	// discoveries counts the times that there were new landmarks, each by the importance of the best of them.
	discoveries float64
}

// of returns a block's own landmark and one for each of a stage's facts. It adds those that are new.
func (ls *landmarks) of(block probe.Square, s stage) []*landmark {
	var all, added []*landmark
	var importance float64
	for _, held := range append([]fact{{}}, s.facts...) {
		key := landmarkKey{block: block, fact: held}
		if ls.byKey[key] == nil {
			added = append(added, ls.add(key))
			importance = max(importance, ls.importance(key))
		}
		all = append(all, ls.byKey[key])
	}
	ls.discoveries += importance
	for _, l := range added {
		l.discovery = ls.discoveries
	}
	return all
}

// add adds a landmark, and closes its neighbors' sides towards it.
func (ls *landmarks) add(key landmarkKey) *landmark {
	l := &landmark{key: key}
	for _, d := range []direction{right, left, down, up} {
		neighbor := ls.byKey[landmarkKey{block: beside(key.block, d), fact: key.fact}]
		if neighbor == nil {
			l.open = append(l.open, d)
			continue
		}
		neighbor.open = slices.DeleteFunc(neighbor.open, func(side direction) bool { return side == -d })
	}
	ls.byKey[key] = l
	return l
}

// importance returns how much a landmark matters, up to 1.
func (ls *landmarks) importance(key landmarkKey) float64 {
	if key.block.Airborne {
		return airborneWeight * ls.filter.importance(key.fact)
	}
	return ls.filter.importance(key.fact)
}

// promise returns how worthwhile a run from a landmark is. If recent is set, that is the more so the later it was
// discovered, and wears off more slowly.
func (ls *landmarks) promise(l *landmark, recent bool) float64 {
	promise := ls.importance(l.key) * math.Pow(edgeFactor, float64(min(len(l.open), maxOpenSides)))
	effort := 1 + float64(l.starts) + passWeight*float64(l.runs)
	if recent {
		return promise / effort / math.Pow(1+ls.discoveries-l.discovery, ageExponent)
	}
	return promise / math.Pow(effort, effortExponent)
}
