package feedback

import (
	"cmp"
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// These limit how many of the game's values are gone through: once in a probe for its numbers, and at each visit.
	maxNumberSurvey = 10_000
	maxVisitSurvey  = 2000
	// maxChanges is how often a value may change before it is no longer reported, as timers and animations would be.
	maxChanges = 16
	// The player is airborne unless the speed along y has stayed the same for some ticks, apart from rounding. That takes
	// longer if it is not 0, as the end of a fall has a steady speed too.
	minLevelTicks  = 2
	minClimbTicks  = 12
	speedTolerance = 1e-3
	// maxSquare bounds a column or a row, so that a wild position still fits an int.
	maxSquare = 1 << 29
)

// Tracker follows the player's position and the game's small values from one probe to the next.
// The zero value is ready for use. It belongs to the game loop.
type Tracker struct {
	tracking probe.Tracking
	position []*state.Expression

	// point and square are where the player last was. They mean nothing until placed is true.
	placed bool
	point  probe.Point
	square probe.Square
	// speed is how far the player went along y in the last tick, and steadyTicks for how long that has been the same.
	speed       float64
	steadyTicks int
	tick        int64
	// present is true if the player had a position at the last tick.
	present bool

	// values has what was last reported of each path, by its state.Leaf.ID.
	values map[uint64]*reported
	// surveys counts the times that the values have been gone through.
	surveys int
}

// reported is what a Tracker last said of a path.
type reported struct {
	path    string
	value   state.Scalar
	changes int
	// survey is the last one that came to the path.
	survey int
}

// Begin starts a probe. With the zero Tracking, the other methods do nothing in it.
func (t *Tracker) Begin(tracking probe.Tracking) error {
	if tracking.Restart || t.values == nil {
		*t = Tracker{values: map[uint64]*reported{}}
	}
	t.tracking = tracking
	t.position = nil
	t.present = false
	for _, text := range tracking.Position {
		expression, err := state.ParseExpression(text)
		if err != nil {
			return err
		}
		t.position = append(t.position, expression)
	}
	return nil
}

// Follow adds the position at result.Tick to result, if it has changed enough.
func (t *Tracker) Follow(root *state.Game, result *probe.Result) {
	var point probe.Point
	point, t.present = t.read(root)
	if !t.present {
		return
	}
	first := !t.placed
	moved := point != t.point
	t.moveTo(point, result.Tick)
	size := t.tracking.CellSize
	if size == nil {
		if first || moved {
			result.Trail = append(result.Trail, probe.Footprint{Point: point, Tick: result.Tick})
		}
		return
	}
	square := probe.Square{Column: squareOf(point.X, size.X), Row: squareOf(point.Y, size.Y)}
	square.Airborne = t.steadyTicks < minLevelTicks || (t.speed != 0 && t.steadyTicks < minClimbTicks)
	if first || square != t.square {
		t.square = square
		result.Visits = append(result.Visits, t.visit(root, result.Tick))
	}
}

// moveTo records the position at a tick.
func (t *Tracker) moveTo(point probe.Point, tick int64) {
	speed := point.Y - t.point.Y
	switch {
	case !t.placed:
		speed = 0
	case tick == t.tick:
		// A probe starts at the tick at which the last one ended.
		return
	case math.Abs(speed-t.speed) <= speedTolerance*math.Abs(speed):
		t.steadyTicks++
	default:
		t.steadyTicks = 0
	}
	t.placed = true
	t.point = point
	t.speed = speed
	t.tick = tick
}

// End adds to result what is looked at only once in a probe.
func (t *Tracker) End(root *state.Game, result *probe.Result) {
	if t.tracking.Numbers {
		result.Numbers = t.changedNumbers(root)
	}
	if !t.present || t.tracking.CellSize == nil {
		return
	}
	// A player who stands still may yet have opened a chest.
	if visit := t.visit(root, result.Tick); len(visit.Changes) > 0 {
		result.Visits = append(result.Visits, visit)
	}
}

// read returns the position. ok is false while there is none, as in a menu.
func (t *Tracker) read(root *state.Game) (point probe.Point, ok bool) {
	if len(t.position) == 0 {
		return point, false
	}
	point.X, ok = t.position[0].Number(root)
	if ok && len(t.position) > 1 {
		point.Y, ok = t.position[1].Number(root)
	}
	return point, ok
}

func squareOf(coordinate, size float64) int {
	return int(max(-maxSquare, min(math.Floor(coordinate/size), maxSquare)))
}

func (t *Tracker) visit(root *state.Game, tick int64) probe.Visit {
	visit := probe.Visit{Square: t.square, Tick: tick}
	// Looking up the packages would slow every run, so they count only in a game whose position or conditions are there.
	t.survey(root, maxVisitSurvey, root.PackageSought(), isSmall, func(r *reported) {
		switch {
		case r.changes < maxChanges:
			visit.Changes = append(visit.Changes, probe.Change{Path: r.path, Value: r.value.String()})
		case r.changes == maxChanges:
			visit.Changes = append(visit.Changes, probe.Change{Path: r.path})
		}
	})
	visit.Changes = append(visit.Changes, t.dropGone()...)
	return visit
}

func (t *Tracker) changedNumbers(root *state.Game) []probe.Number {
	var numbers []probe.Number
	t.survey(root, maxNumberSurvey, true, isNumber, func(r *reported) {
		numbers = append(numbers, probe.Number{Path: r.path, Value: r.value.Number})
	})
	return numbers
}

func isSmall(kind state.LeafKind) bool { return kind != state.FloatLeaf }

func isNumber(kind state.LeafKind) bool { return kind == state.IntegerLeaf || kind == state.FloatLeaf }

// survey calls changed for each value of a wanted kind that is new, or differs from the last survey's.
func (t *Tracker) survey(
	root *state.Game, limit int, withPackages bool, wanted func(state.LeafKind) bool, changed func(*reported),
) {
	t.surveys++
	root.Survey(limit, withPackages, func(leaf state.Leaf) {
		if !wanted(leaf.Kind) {
			return
		}
		r := t.values[leaf.ID]
		switch {
		case r == nil:
			r = &reported{path: leaf.Path(), value: leaf.Scalar}
			t.values[leaf.ID] = r
			changed(r)
		case r.value != leaf.Scalar:
			r.value = leaf.Scalar
			r.changes++
			changed(r)
		}
		r.survey = t.surveys
	})
}

// dropGone forgets the paths that the last survey did not come to, and returns them in a fixed order.
func (t *Tracker) dropGone() []probe.Change {
	var gone []probe.Change
	for id, r := range t.values {
		if r.survey != t.surveys {
			gone = append(gone, probe.Change{Path: r.path})
			delete(t.values, id)
		}
	}
	slices.SortFunc(gone, func(a, b probe.Change) int { return cmp.Compare(a.Path, b.Path) })
	return gone
}
