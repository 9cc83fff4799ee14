package explore

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// minAgreements is how many more times a number must have followed each of two opposite directions than not.
	minAgreements = 3
	// minLeadShare is for what part of a segment one direction must be held more than its opposite, for it to count.
	minLeadShare = 0.5
)

// axes are the directions in which a position's x and y grow in most games.
var axes = [2]direction{right, down}

// response is how a number has gone while the directions of one axis were held.
type response struct {
	// forward is how many more times it kept rising than falling with the direction held, and backward the reverse
	// with the opposite direction.
	forward, backward int
}

func (r *response) add(lead float64, sign int) {
	switch {
	case lead >= minLeadShare:
		r.forward += sign
	case lead <= -minLeadShare:
		r.backward -= sign
	}
}

func (r response) score() int { return r.forward + r.backward }

func (r response) follows() bool { return min(r.forward, r.backward) >= minAgreements }

// trend is how a number last changed in a run.
type trend struct {
	value float64
	// sign is that of the change, and tick the end of the segment in which it came.
	sign int
	tick int64
}

// positionFinder finds the player's position among the game's numbers, by seeing which follow the direction keys.
// Only a number that goes the same way in two segments in a row counts. That rules out a speed, which soon settles, and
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
			now.sign = cmp.Compare(n.Value, last.value)
		}
		trends[n.Path] = now
		// A speed that turns round passes through zero, and so goes the same way twice.
		turnsRound := last.value == 0
		if last.tick != from || last.sign != now.sign || turnsRound {
			continue
		}
		for i, lead := range leads {
			f.responses[n.Path][i].add(lead, now.sign)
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
// any without, and among equals the shortest does.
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
	lacksPartner := map[string]int{}
	for _, path := range followers {
		if f.partnerOf(path, axis) == "" {
			lacksPartner[path] = 1
		}
	}
	return slices.MinFunc(followers, func(a, b string) int {
		return cmp.Or(
			cmp.Compare(lacksPartner[a], lacksPartner[b]),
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
