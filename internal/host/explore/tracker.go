package explore

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// tracker takes what the game reports of the player in one run to the grid finder or the archive.
// One goroutine uses it.
type tracker struct {
	explorer *explorer
	tracking probe.Tracking
	// started is set once the game has been asked to track.
	started bool

	// trends has the game's numbers, and trail the player's positions, while the grid is not known.
	trends  map[string]trend
	trail   []probe.Footprint
	journey *journey
}

// newTracker returns nil for a run that is not to track the player.
func (e *explorer) newTracker(run int64) *tracker {
	tracking := e.grids.trackingFor(run)
	if tracking == nil {
		return nil
	}
	return &tracker{explorer: e, tracking: *tracking, trends: map[string]trend{}, journey: newJourney()}
}

// scouts reports whether the run is to help find the grid, and so has none.
func (t *tracker) scouts() bool { return t.tracking.CellSize == nil }

// next returns what the next probe is to track.
func (t *tracker) next() probe.Tracking {
	tracking := t.tracking
	tracking.Restart = !t.started
	t.started = true
	return tracking
}

// observe takes in the result of the ticks of p after from, and reports whether they reached a new cell.
func (t *tracker) observe(seen probe.Result, p plan, from, origin int64) (novel bool) {
	if t.tracking.Numbers {
		t.explorer.grids.addNumbers(t.trends, seen.Numbers, p, from)
	}
	t.trail = append(t.trail, seen.Trail...)
	return t.explorer.archive.follow(t.journey, seen.Visits, origin)
}

// finish hands over all that the run has seen. failed is set if the game ended it.
func (t *tracker) finish(p plan, failed bool) {
	e := t.explorer
	if !t.scouts() {
		e.archive.add(t.journey, p, failed)
		return
	}
	e.grids.addTrail(t.trail)
	if found := e.grids.conclude(); found != nil {
		e.launcher.say(fmt.Sprintf("following the position %s, in squares of %g by %g",
			found, found.CellSize.X, found.CellSize.Y))
	}
}
