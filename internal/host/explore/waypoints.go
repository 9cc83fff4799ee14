package explore

import (
	"slices"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// A waypoint must save a replay of replayPerSnapshot times what it takes to make one, since many are never used.
	replayPerSnapshot = 2
	// The cost of a snapshot is an average in which the latest has one part in costSmoothing.
	costSmoothing = 8
)

// waypoint is a snapshot of a game that has played some of a plan. It does not change once it is kept.
type waypoint struct {
	snapshot *session.Snapshot
	// plan is what the game has played, and seen what it reported of that.
	plan plan
	seen probe.Result
	// origin and playCost are those of the trial.
	origin   int64
	playCost time.Duration
}

// waypoints has those of the games that call Draw, or those of the games that skip it. A trial gives the same
// results with them as without, so they may go by the clock. The zero value is ready for use. Any goroutine may use it.
type waypoints struct {
	mu   sync.Mutex
	kept []*waypoint
	// snapshotCost is about what it takes to make one.
	snapshotCost time.Duration
	// replayed counts the ticks that trials have replayed, and replayCost is what those took.
	replayed   int64
	replayCost time.Duration
}

// latestOn returns the last waypoint that a plan passes, or nil.
func (w *waypoints) latestOn(p plan) *waypoint {
	w.mu.Lock()
	defer w.mu.Unlock()
	var latest *waypoint
	for _, candidate := range w.kept {
		isLater := latest == nil || candidate.plan.Ticks > latest.plan.Ticks
		if isLater && candidate.plan.agreesFor(p) == candidate.plan.Ticks && candidate.snapshot.IsKept() {
			latest = candidate
		}
	}
	return latest
}

// add keeps a waypoint that took some time to make, and forgets those whose snapshots have made room for it.
func (w *waypoints) add(point *waypoint, cost time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.kept = slices.DeleteFunc(w.kept, func(old *waypoint) bool { return !old.snapshot.IsKept() })
	w.kept = append(w.kept, point)
	// The first of a process also reads the program's symbols, and so says nothing of the rest.
	if point.plan.Ticks > 0 {
		w.snapshotCost += (cost - w.snapshotCost) / costSmoothing
	}
}

// addReplay records what it took to replay some ticks.
func (w *waypoints) addReplay(ticks int64, cost time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.replayed += ticks
	w.replayCost += cost
}

// spacing returns the fewest ticks that a waypoint must save. ok is false until that is known.
func (w *waypoints) spacing() (ticks int64, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.replayCost == 0 {
		return 0, false
	}
	ticksPerSnapshot := float64(w.replayed) * float64(w.snapshotCost) / float64(w.replayCost)
	return max(segmentTicks, int64(replayPerSnapshot*ticksPerSnapshot)), true
}

// stopsOn returns the ticks after from at which to make waypoints on a plan. Later plans are likeliest to
// leave it near its end, so each stop is half of the way there, until the rest is shorter than spacing.
func stopsOn(p plan, from, spacing int64) []int64 {
	var stops []int64
	for from+spacing <= p.Ticks {
		next := (from + p.Ticks) / 2
		if next < from+spacing {
			next = p.Ticks
		}
		if stop := p.restBy(next); stop >= from+spacing/2 {
			stops = append(stops, stop)
		}
		from = next
	}
	return stops
}
