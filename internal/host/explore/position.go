package explore

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// minTurns is how many times a number must have turned round with the controls. Among many things that wander,
	// some do so a few times by chance.
	minTurns = 7
	// A number may go against the controls once in lapseOdds times, as a player who is pushed does.
	lapseOdds = 8
	// After manyTurns it may do so once in laterLapseOdds times, as a player who keeps dying does.
	manyTurns      = 30
	laterLapseOdds = 2
	// maxRateRatio is how many times faster or slower a number may change than in the segment before, and be steady.
	maxRateRatio = 3
	// minLeadShare is for what part of a segment one direction must be held more than its opposite, for it to count.
	minLeadShare = 0.5
)

// axes are the directions in which a position's x and y grow in most games.
var axes = [2]direction{right, down}

// response is how a number has gone while the directions of one axis were held.
type response struct {
	// agreed counts the times that it kept going the way that was held, and opposed those that it went the other way.
	agreed, opposed int
	// turns counts the times that it agreed in another direction than the last time, which lastSign has.
	turns, lastSign int
}

// add takes in that the number kept going one way, while the axis was held for a share of the time.
// That is negative for its opposite direction.
func (r *response) add(lead float64, sign int) {
	switch {
	case math.Abs(lead) < minLeadShare:
	case lead*float64(sign) < 0:
		r.opposed++
	default:
		r.agreed++
		if sign == -r.lastSign {
			r.turns++
		}
		r.lastSign = sign
	}
}

func (r response) score() int { return r.agreed - r.opposed }

func (r response) follows() bool {
	if r.turns >= manyTurns {
		return r.opposed*laterLapseOdds <= r.agreed
	}
	return r.turns >= minTurns && r.opposed*lapseOdds <= r.agreed
}

// trend is how a number last changed in a run.
type trend struct {
	value float64
	// rate is the change in a tick, and tick the end of the segment in which it came.
	rate float64
	tick int64
}

// continues reports whether a number has gone on as it did in an earlier segment.
func (t trend) continues(earlier trend) bool {
	ratio := t.rate / earlier.rate
	return ratio >= 1.0/maxRateRatio && ratio <= maxRateRatio
}

// positionFinder finds the player's position among the game's numbers, by seeing which follow the direction keys.
// Only a number that changes steadily in two segments in a row counts. That rules out a speed, which soon settles, and
// the jump back after a death. A camera lags or stops at the edges, so the position follows best.
type positionFinder struct {
	// responses has every number that has been seen, by its path.
	responses map[string]*[len(axes)]response
}

// add takes in the numbers that changed in the ticks of a plan after from, and updates the run's trends.
func (f *positionFinder) add(trends map[string]trend, changed []probe.Number, p plan, from int64) {
	if f.responses == nil {
		f.responses = map[string]*[len(axes)]response{}
	}
	var leads [len(axes)]float64
	for i, axis := range axes {
		leads[i] = float64(p.lead(axis, from, p.Ticks)) / float64(max(1, p.Ticks-from))
	}
	for _, n := range changed {
		if f.responses[n.Path] == nil {
			f.responses[n.Path] = &[len(axes)]response{}
		}
		last, known := trends[n.Path]
		now := trend{value: n.Value, tick: p.Ticks}
		if known {
			now.rate = (n.Value - last.value) / float64(max(1, p.Ticks-from))
		}
		trends[n.Path] = now
		// A speed that turns round passes through zero, and so goes the same way twice.
		turnsRound := last.value == 0
		if last.tick != from || !now.continues(last) || turnsRound {
			continue
		}
		for i, lead := range leads {
			f.responses[n.Path][i].add(lead, cmp.Compare(now.rate, 0))
		}
	}
}

// position returns the paths of x and y, or of one coordinate, or nil if no number has yet shown itself to be one.
func (f *positionFinder) position() []string {
	x := f.bestFollower(0)
	y := f.bestFollower(1)
	// A jump or a fall follows no direction, so the other coordinate is first sought by its name.
	if partner := f.partnerOf(x, 0); partner != "" {
		return []string{x, partner}
	}
	if partner := f.partnerOf(y, 1); partner != "" {
		return []string{partner, y}
	}
	switch {
	case x != "" && y != "" && x != y:
		return []string{x, y}
	case len(partnerNames(x, 0)) > 0:
		return []string{x}
	case len(partnerNames(y, 1)) > 0:
		return []string{y}
	default:
		// A lone number with no such name is more likely a volume, an angle or a menu's cursor.
		return nil
	}
}

// bestFollower returns the path of the number that best follows an axis, or "". One with a partner comes before
// any without, one that is named as something else after the rest, and among equals the shortest comes first.
func (f *positionFinder) bestFollower(axis int) string {
	var followers []string
	for path, responses := range f.responses {
		if responses[axis].follows() {
			followers = append(followers, path)
		}
	}
	if len(followers) == 0 {
		return ""
	}
	// A camera that keeps the player in the middle follows just as well, and so does a speed that keeps growing.
	const nameDoubt, partnerDoubt = 1, 2
	doubts := map[string]int{}
	for _, path := range followers {
		if f.partnerOf(path, axis) == "" {
			doubts[path] += partnerDoubt
		}
		if otherName.MatchString(path) {
			doubts[path] += nameDoubt
		}
	}
	return slices.MinFunc(followers, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(doubts[a], doubts[b]),
			cmp.Compare(f.responses[b][axis].score(), f.responses[a][axis].score()),
			cmp.Compare(len(a), len(b)),
			cmp.Compare(a, b),
		)
	})
}

// partnerOf returns the path of the number that is named as the other coordinate of one on an axis, or "".
func (f *positionFinder) partnerOf(path string, axis int) string {
	for _, name := range partnerNames(path, axis) {
		if f.responses[name] != nil {
			return name
		}
	}
	return ""
}

// coordinateNames has the ways in which the names of x and y differ.
var coordinateNames = [][len(axes)]string{
	{"x", "y"}, {"X", "Y"}, {"[0]", "[1]"},
	{"column", "row"}, {"Column", "Row"}, {"col", "row"}, {"Col", "Row"},
}

// otherName matches the usual paths of a camera and of a speed.
var otherName = regexp.MustCompile(`(?i)cam|scroll|viewport|offset|speed|velocity|momentum|\b(vel|v|d)\.?[xy]$`)

// lastSegment matches the end of a path, from its last dot.
var lastSegment = regexp.MustCompile(`[^.]*$`)

// partnerNames returns what the other coordinate may be called, if a path is named like one on an axis, as "pos.X",
// "playerX" and "xPos" are.
func partnerNames(path string, axis int) []string {
	last := lastSegment.FindString(path)
	parent := strings.TrimSuffix(path, last)
	names := map[string]bool{}
	for _, pair := range coordinateNames {
		if rest, ok := strings.CutSuffix(last, pair[axis]); ok {
			names[parent+rest+pair[1-axis]] = true
		}
		if rest, ok := strings.CutPrefix(last, pair[axis]); ok {
			names[parent+pair[1-axis]+rest] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}
