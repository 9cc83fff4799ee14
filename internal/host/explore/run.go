package explore

import (
	"context"
	"math/rand/v2"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// After its replay, a run in a fresh process mostly lasts from minRunTicks to maxRunTicks.
	minRunTicks = 600
	maxRunTicks = 5000
	// maxPlanTicks limits a whole plan, at 20 minutes of a usual game.
	maxPlanTicks = 72_000

	// When a run finds something new, it lasts at least bonusTicks more, and its strategy strategyBonusTicks more.
	bonusTicks         = 400
	strategyBonusTicks = bonusTicks / 4

	// A run that starts from an objective is short, and probes the game more often.
	objectiveRunTicks     = 3 * bonusTicks
	objectiveSegmentTicks = segmentTicks / 3

	// storedReplayTicks is how much of an earlier search's plan is replayed at a time. The corpus starts empty, and
	// must learn again what each part of the plan reaches.
	storedReplayTicks = 4 * segmentTicks
	// wholeReplayTicks is more than any plan lasts.
	wholeReplayTicks = 2 * maxPlanTicks

	// cellShare is the part of the runs that start from the archive in a search for a goal. It is sharedCellShare if there
	// are also objectives to follow, or if the search is for faults.
	cellShare       = 0.9
	sharedCellShare = 0.5

	// blameTicks is how close to a run's early end an input must come to be taken for its cause.
	blameTicks = 3
)

// unhookedNote is shown once if the game cannot report which input it asks about.
const unhookedNote = "this version of the engine cannot report which input the game asks about, " +
	"so the search uses common keys and buttons; name the game's own with --keys"

// player plays a plan in a game, a part at a time. It is a *skipper, except in tests.
type player interface {
	play(ctx context.Context, p plan, to int64, stopOnNewControl bool) (probe.Result, *outcome, error)
	// track says what the next play is to report of the player.
	track(probe.Tracking)
	// startTick returns the game's tick at the start of the plan.
	startTick() int64
	// ticksPlayed returns how many ticks of the plan have run.
	ticksPlayed() int64
}

// run replays a plan from the corpus, and then extends it with generated input. One goroutine uses it.
type run struct {
	explorer *explorer
	// number counts from 1 in each search.
	number    int64
	generator *generator
	plan      plan
	// replayTicks is how much of the plan is replayed, and replayStep how much of that at a time.
	replayTicks, replayStep int64
	// endTick is the tick of the plan at which the run ends.
	endTick int64
	// setback is nil unless the run starts from an objective.
	setback *setbackDetector
	// novelTicks has the ticks of the plan at which the run has found something new.
	novelTicks []int64
	// stretches has the code that each part of the run has reached, if the search is for a Cover.
	stretches []stretch
	// tracker is nil unless the run follows the player. It does so once trackFrom ticks of the plan have run.
	tracker   *tracker
	trackFrom int64
}

// newRun chooses where a run starts and how long it lasts. The first runs replay what an earlier search stored.
func (e *explorer) newRun(number int64) *run {
	random := rand.New(rand.NewPCG(uint64(e.seed), e.Shard.stream(e.stored.Runs+number)))
	optimizing := e.optimizing()
	r := &run{explorer: e, number: number, replayStep: wholeReplayTicks}

	var start entry
	isStored := number <= int64(len(e.stored.Plans))
	var leaving departure
	fromCell := false
	switch {
	case isStored:
		start.plan = e.stored.Plans[number-1]
		r.replayStep = storedReplayTicks
	case !e.Blind:
		leaving, fromCell = e.chooseCell(random)
		start.plan = leaving.plan
		if !fromCell {
			start, r.setback = e.corpus.choose(random, optimizing)
		}
	}
	// At least one tick is played before any input is generated, to learn what the game asks about.
	r.replayTicks = max(start.plan.Ticks, 1)
	r.plan = start.plan.until(r.replayTicks)
	r.generator = newGenerator(random, e.stats, start)
	r.tracker = e.newTracker(number)
	// The archive already has the cells on the way, unless this run is its first or an earlier search's.
	// Its first must also show what the game's values start as.
	isFirst := e.grids.grid() != nil && e.archive.isEmpty()
	if !isStored && !isFirst {
		r.trackFrom = r.replayTicks - 1
	}

	var length float64
	switch {
	case fromCell:
		length = bonusTicks
		r.generator.roam(r.plan, leaving.open)
	case r.setback != nil:
		length = objectiveRunTicks
		r.generator.segmentTicks = objectiveSegmentTicks
		r.generator.favorsRare = false
	default:
		length = e.runLengths().pick(random, optimizing)
	}
	r.endTick = r.replayTicks + int64(length)
	// Other play seldom holds a direction for long enough to show what follows it.
	if r.tracker != nil && r.tracker.scouts() && !isStored && r.setback == nil && oneIn(random, pacingOdds) {
		r.generator.pace(r.plan)
	}
	// A search that repeats keeps to the choices that its seed has always given.
	if r.generator.favorsRare && !isStored && !e.Blind && !e.repeatable() {
		r.plan = maybeDropControls(random, r.plan)
	}
	return r
}

// route returns what the run's first play is to play, if the run needs to see nothing on the way.
func (r *run) route() plan {
	tracksAtOnce := r.tracker != nil && r.trackFrom == 0
	if r.generator.favorsRare || tracksAtOnce {
		return plan{}
	}
	return r.plan.until(min(r.replayStep, r.replayTicks-1))
}

// chooseCell returns a departure from the archive, if it is the archive's turn.
// Without a grid it draws no random number.
func (e *explorer) chooseCell(random *rand.Rand) (_ departure, ok bool) {
	if e.grids.grid() == nil {
		return departure{}, false
	}
	share := cellShare
	if !e.optimizing() || e.corpus.hasProgress() {
		share = sharedCellShare
	}
	if random.Float64() >= share {
		return departure{}, false
	}
	return e.archive.choose(random)
}

// play plays the run to its end. The outcome is nil unless the game failed, quit or reached the goal.
func (r *run) play(ctx context.Context, game player) (*outcome, error) {
	end, err := r.playSegments(ctx, game)
	if r.tracker != nil {
		r.tracker.finish(r.plan, end != nil && end.cause.Kind != Goal)
	}
	return end, err
}

func (r *run) playSegments(ctx context.Context, game player) (*outcome, error) {
	var seen probe.Result
	for game.ticksPlayed() < min(r.endTick, maxPlanTicks) {
		from := game.ticksPlayed()
		replaying := from < r.replayTicks
		to := r.planAhead(from, seen)
		tracks := r.tracker != nil && from >= r.trackFrom
		if tracks {
			game.track(r.tracker.next())
		}
		mayAddInput := r.generator.favorsRare || !replaying
		result, end, err := game.play(ctx, r.plan, to, mayAddInput && !r.explorer.Blind)
		if err != nil {
			return nil, err
		}
		result.Peaks = append(result.Peaks, r.explorer.scores.peaks(result)...)
		r.explorer.ledger.add(result)
		if tracks {
			r.followPlayer(game, result, from)
		}
		if end != nil {
			r.updateStats(end.ticks, true)
			return end, nil
		}

		seen = result
		r.observe(game, seen, replaying)
		if r.isLost() {
			break
		}
		if r.setback == nil {
			continue
		}
		tick, fell := r.setback.update(seen)
		if fell && !replaying {
			r.updateStats(tick-game.startTick(), true)
			return nil, nil
		}
	}
	r.updateStats(game.ticksPlayed(), false)
	return nil, nil
}

// planAhead settles the plan for some more ticks, and returns the tick of the plan to play up to.
func (r *run) planAhead(played int64, seen probe.Result) int64 {
	// The replay's last tick is played alone, so that its result has only what the game asks about at that point.
	lastReplayed := r.replayTicks - 1
	switch {
	case played < lastReplayed:
		if r.generator.favorsRare {
			// Getting further may need something that the replayed plan passed by, such as an item.
			offered := r.explorer.stats.offeredIn(seen)
			r.plan = r.generator.tryRareControl(r.plan, played, offered, seen)
		}
		return min(played+r.replayStep, lastReplayed)
	case played == lastReplayed:
		return r.plan.Ticks
	case r.explorer.Blind:
		r.plan = r.generator.extendBlindly(r.plan.until(played), seen)
	default:
		r.plan = r.generator.extend(r.plan.until(played), seen)
	}
	return r.plan.Ticks
}

// observe adds a result to the corpus, and prolongs the run if its own input has found something new.
func (r *run) observe(game player, seen probe.Result, replaying bool) {
	e := r.explorer
	if seen.Unhooked {
		e.unhookedOnce.Do(func() { e.launcher.say(unhookedNote) })
	}
	played := game.ticksPlayed()
	novel := e.corpus.add(&observation{
		run:      r.number,
		plan:     r.plan.until(played),
		strategy: r.generator.strategy,
		result:   seen,
		origin:   game.startTick(),
		replayed: replaying,
	})
	if e.coverer != nil {
		r.stretches = append(r.stretches, stretch{end: played, hits: seen.Hits})
	}
	if novel {
		r.novelTicks = append(r.novelTicks, played)
	}
	if novel && !e.Blind && !replaying {
		r.endTick = max(r.endTick, played+bonusTicks)
		r.generator.strategyEnd = max(r.generator.strategyEnd, played+strategyBonusTicks)
	}
}

// followPlayer takes in where the player went in the ticks after from, and prolongs the run if that was somewhere new.
func (r *run) followPlayer(game player, seen probe.Result, from int64) {
	played := game.ticksPlayed()
	novel := r.tracker.observe(seen, r.plan.until(played), from, game.startTick())
	// A player who falls out of the world finds new cells for ever.
	if novel && played < r.replayTicks+maxRunTicks {
		r.endTick = max(r.endTick, played+bonusTicks)
	}
}

// isLost reports whether a run from a cell has been put back to a known one, from which it would only start over.
func (r *run) isLost() bool { return r.generator.roams() && r.tracker.journey.lost }

// updateStats records the input that the run generated in its first ticks. endedEarly is set if the game cut it short.
func (r *run) updateStats(ticks int64, endedEarly bool) {
	generated := r.plan.actionsIn(min(r.replayTicks, ticks), ticks)
	if len(generated) == 0 {
		return
	}
	last := generated[len(generated)-1]
	blameLast := endedEarly && ticks-last.At <= blameTicks
	r.explorer.stats.addRun(generated, blameLast)
}
