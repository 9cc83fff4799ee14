package explore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// The first scoutRuns runs all look for the position. After them, one in scoutOdds does, as that slows a run.
	scoutRuns = 100
	scoutOdds = 8
	// Of the runs that look for the position or its scale, one in pacingOdds goes to and fro.
	pacingOdds = 2
	// squareTicks is about how long the player takes to cross a square.
	squareTicks = 8
	// minSteps is how many moves along one axis it takes to tell the player's speed.
	minSteps = 60
	// maxStepTicks is the most that one move counts for. More than that was a pause.
	maxStepTicks = squareTicks
)

// grid says how the game's world is divided into squares. It is stored in corpus.json.
type grid struct {
	// Position has expressions for x and, unless there is only one, y.
	Position []string    `json:"position"`
	CellSize probe.Point `json:"cell_size"`
}

func (g grid) String() string { return strings.Join(g.Position, ",") }

// gridFinder works out a search's grid from its first runs: the position, unless the user has given it, and then a size
// of square that suits the player's speed. Any goroutine may use it.
type gridFinder struct {
	mu sync.Mutex
	// seeks is set if the position is to be found.
	seeks    bool
	finder   positionFinder
	position []string
	// strides has, for each axis, how far the player would have gone in squareTicks at the speed of each move.
	strides [len(axes)][]float64
	// size is nil until it is known.
	size *probe.Point
}

// grid returns the grid, or nil until it is known.
func (f *gridFinder) grid() *grid {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.size == nil {
		return nil
	}
	return &grid{Position: f.position, CellSize: *f.size}
}

// resume takes up an earlier search's grid, unless this search has another position or wants none.
func (f *gridFinder) resume(stored *grid) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if stored != nil && (f.seeks || slices.Equal(f.position, stored.Position)) {
		f.position = stored.Position
		f.size = &stored.CellSize
	}
}

// trackingFor returns what a run is to have the game report, or nil.
func (f *gridFinder) trackingFor(run int64) *probe.Tracking {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.position != nil:
		return &probe.Tracking{Position: f.position, CellSize: f.size}
	case f.seeks && (run <= scoutRuns || run%scoutOdds == 0):
		return &probe.Tracking{Numbers: true}
	default:
		return nil
	}
}

// addNumbers takes in the numbers that changed in the ticks of a plan after from. trends are the run's.
func (f *gridFinder) addNumbers(trends map[string]trend, changed []probe.Number, p plan, from int64) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.finder.add(trends, changed, p, from)
}

// addTrail takes in some consecutive positions.
func (f *gridFinder) addTrail(trail []probe.Footprint) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i := 1; i < len(trail); i++ {
		ticks := float64(min(max(trail[i].Tick-trail[i-1].Tick, 1), maxStepTicks))
		for axis, step := range []float64{trail[i].X - trail[i-1].X, trail[i].Y - trail[i-1].Y} {
			if step != 0 {
				f.strides[axis] = append(f.strides[axis], math.Abs(step)*squareTicks/ticks)
			}
		}
	}
}

// conclude settles the position or the size, if the runs so far are enough. It returns the grid if that completes it.
func (f *gridFinder) conclude() *grid {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.position == nil {
		f.position = f.finder.position()
		return nil
	}
	commoner := slices.MaxFunc(f.strides[:], func(a, b []float64) int { return len(a) - len(b) })
	if f.size != nil || len(commoner) < minSteps {
		return nil
	}
	var sides [len(axes)]float64
	for axis, strides := range f.strides {
		if len(strides) < minSteps {
			strides = commoner
		}
		sides[axis] = sideFor(strides)
	}
	f.size = &probe.Point{X: sides[0], Y: sides[1]}
	return &grid{Position: f.position, CellSize: *f.size}
}

// sideFor returns the power of two that is nearest to the median stride, so that most seeds come to the same.
func sideFor(strides []float64) float64 {
	median := slices.Sorted(slices.Values(strides))[len(strides)/2]
	const maxExponent = 100
	return math.Exp2(max(-maxExponent, min(math.Round(math.Log2(median)), maxExponent)))
}

func (g grid) validate() error {
	if _, err := parsePosition(g.String()); err != nil {
		return err
	}
	if g.CellSize.X <= 0 || g.CellSize.Y <= 0 {
		return fmt.Errorf("it has cells of %g by %g", g.CellSize.X, g.CellSize.Y)
	}
	return nil
}
