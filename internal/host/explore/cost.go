package explore

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// These are rough times for the work that a game counts.
const (
	estimatedBlockCost  = 5 * time.Nanosecond
	estimatedDrawCost   = time.Microsecond
	estimatedLaunchCost = 100 * time.Millisecond
)

// repeatable reports whether the search must be the same every time.
func (o Options) repeatable() bool { return o.Jobs == 1 && o.Runs > 0 }

// costOf returns the cost of some work, by which the search decides where to skip Draw.
// A search that must repeat cannot go by the clock.
func (o Options) costOf(measured, estimated time.Duration) time.Duration {
	if o.repeatable() {
		return estimated
	}
	return measured
}

// estimateCost returns about how long the work between two totals takes. It misses the time spent in libraries.
func estimateCost(before, after probe.Totals) time.Duration {
	// A coverage counter may wrap around.
	blocks := max(0, after.Blocks-before.Blocks)
	draws := after.Draws - before.Draws
	return time.Duration(blocks)*estimatedBlockCost + time.Duration(draws)*estimatedDrawCost
}
