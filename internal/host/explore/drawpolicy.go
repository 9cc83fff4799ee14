package explore

import (
	"slices"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// costlyTick is the least cost of a tick at which skipping Draw may pay. Below it, most of a run is its launch.
	costlyTick = 200 * time.Microsecond
	// costlyReplayedTick replaces it in a search with an archive, where most of a run is a long replay.
	costlyReplayedTick = costlyTick / 10
	// minCostedTicks is how many ticks a run must have played for its cost to count.
	minCostedTicks = 2 * segmentTicks
	// minGain is how many times as fast a game must be without Draw.
	minGain = 2

	// stretchCost is about what a stretch of drawn ticks may cost, in a run or a check.
	stretchCost = 500 * time.Millisecond
	// The runs that draw a stretch may cost one part in drawShare of what the other runs do, and so may the checks.
	drawShare = 4
	// maxUnchecked limits the new places that wait for a check.
	maxUnchecked = 64
)

// skipModeOf returns what the user has asked for, in the given options or in a game that has played the prelude.
func skipModeOf(given launch.Options, game rpc.StatusResult) SkipMode {
	switch {
	case game.SkipDraw:
		return SkipOn
	case launch.IsPinned(given, "skip_draw"):
		return SkipOff
	default:
		return SkipAuto
	}
}

// drawPolicy decides when a search skips Draw by itself. Any goroutine may use it.
type drawPolicy struct {
	// mode does not change.
	mode SkipMode
	// firstCheck is held during a check that may start the skipping. The other runs wait for it, as they would be slow.
	firstCheck sync.Mutex

	mu       sync.Mutex
	skipping bool
	// obstacle is nil unless something rules skipping out for the rest of the search.
	obstacle *Obstacle
	// backoff is what runs must cost between two checks that may start the skipping, and untilRetry what is left of it.
	backoff, untilRetry time.Duration
	// stretchTicks is how many ticks with Draw cost about stretchCost.
	stretchTicks int64
	// unchecked has plans that end just after a new place, the latest last.
	unchecked []plan
	// plainCost is what the runs without a stretch have cost. drawnCost and checkCost count one that is under way
	// as stretchCost, so that the workers do not all start one at once.
	plainCost, drawnCost, checkCost time.Duration

	skippedTicks, drawnRuns, checks int64
}

// newDrawPolicy returns the policy for a game whose first probe had this result.
func newDrawPolicy(mode SkipMode, first probe.Result) *drawPolicy {
	p := &drawPolicy{mode: mode}
	switch {
	case mode == SkipOff:
	case first.ReadsScreen:
		p.obstacle = &Obstacle{Kind: ReadsScreen}
	case mode == SkipAuto && first.Totals == nil:
		p.obstacle = &Obstacle{Kind: OldGame}
	}
	return p
}

// skips reports whether the checks so far allow runs to skip Draw.
func (p *drawPolicy) skips() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.skipping
}

// wantsFirstCheck reports whether a run that has drawn every tick, at some cost, should have a check made of its plan.
// costly is the least cost of a tick for that.
func (p *drawPolicy) wantsFirstCheck(ticks int64, cost, costly time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	open := p.mode == SkipAuto && !p.skipping && p.obstacle == nil && p.untilRetry <= 0
	return open && ticks >= minCostedTicks && cost >= time.Duration(ticks)*costly
}

// addFirstCheck starts the skipping if a check that a run asked for has shown it to be safe and to pay.
func (p *drawPolicy) addFirstCheck(v verdict) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addVerdict(v)
	p.skipping = v.same && p.obstacle == nil && v.drawnCost >= minGain*v.skippedCost
	// If Update is what costs, every run would ask again.
	p.backoff = max(2*p.backoff, v.cost)
	p.untilRetry = p.backoff
}

// addDrawnPlay records the cost of some ticks that a run has played with Draw.
func (p *drawPolicy) addDrawnPlay(cost time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.untilRetry -= cost
}

// addVerdict takes in what any check has shown. The caller holds p.mu.
func (p *drawPolicy) addVerdict(v verdict) {
	if v.same {
		p.checks++
		ticks := v.ticks * int64(stretchCost) / int64(max(v.drawnCost, 1))
		p.stretchTicks = min(max(ticks, segmentTicks), maxRunTicks)
	}
	if v.obstacle != nil && p.obstacle == nil {
		p.obstacle = v.obstacle
		p.skipping = false
	}
}

// stretch returns for how many ticks a check draws.
func (p *drawPolicy) stretch() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stretchTicks
}

// startRun returns for how many ticks of its own input a new run is to call Draw although it skips. That is 0 for most.
func (p *drawPolicy) startRun() (stretch int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.skipping || p.drawnCost*drawShare >= p.plainCost {
		return 0
	}
	p.drawnCost += stretchCost
	p.drawnRuns++
	return p.stretchTicks
}

// endRun records a run for which startRun returned stretch.
func (p *drawPolicy) endRun(stretch, skippedTicks int64, cost time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.skippedTicks += skippedTicks
	switch {
	case stretch > 0:
		p.drawnCost += cost - stretchCost
	case p.skipping:
		p.plainCost += cost
	}
}

// addPlaces queues checks of the ticks at which a run has found something new. They are in ascending order.
func (p *drawPolicy) addPlaces(played plan, novelTicks []int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.skipping {
		return
	}
	var covered int64
	for _, tick := range novelTicks {
		if tick > covered {
			covered = min(tick+p.stretchTicks/2, played.Ticks)
			p.unchecked = append(p.unchecked, played.until(covered))
		}
	}
	p.unchecked = slices.Delete(p.unchecked, 0, max(0, len(p.unchecked)-maxUnchecked))
}

// takePlace returns the latest new place, if a check of it is due. The caller must pass its verdict to addPlaceCheck.
func (p *drawPolicy) takePlace() (place plan, due bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.unchecked) - 1
	if !p.skipping || last < 0 || p.checkCost*drawShare >= p.plainCost {
		return plan{}, false
	}
	place = p.unchecked[last]
	p.unchecked = p.unchecked[:last]
	p.checkCost += stretchCost
	return place, true
}

func (p *drawPolicy) addPlaceCheck(v verdict) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.checkCost += v.cost - stretchCost
	p.addVerdict(v)
}

// addFindingCheck takes in the check of a new finding, which is made whatever it costs.
func (p *drawPolicy) addFindingCheck(v verdict) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addVerdict(v)
}

func (p *drawPolicy) report() SkipReport {
	p.mu.Lock()
	defer p.mu.Unlock()
	return SkipReport{
		Mode:         p.mode,
		SkippedTicks: p.skippedTicks,
		DrawnRuns:    p.drawnRuns,
		Checks:       p.checks,
		Obstacle:     p.obstacle,
	}
}
