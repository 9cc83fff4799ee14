package explore

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// quickTimeout is how long a run waits for a tick before it suspects a stall. It is much shorter than the usual
	// Options.Stall, so that runs which meet a known stall waste little time.
	quickTimeout = 500 * time.Millisecond
	// maxFailedRuns is how many of one worker's runs must fail in a row to end the search.
	maxFailedRuns = 5
)

// search makes runs on Jobs goroutines until a limit is reached, e.stop is called or ctx ends.
func (e *explorer) search(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	e.stop = stop
	if e.Time > 0 {
		timer := time.AfterFunc(e.Time, stop)
		defer timer.Stop()
	}

	workers, ctx := errgroup.WithContext(ctx)
	for range e.Jobs {
		workers.Go(func() error { return e.work(ctx) })
	}
	if err := workers.Wait(); err != nil {
		failure := *rpc.AsError(err, rpc.KindRefused)
		failure.Message = "the search cannot go on: " + failure.Message
		return &failure
	}
	return nil
}

// work makes runs until the search is over. It returns an error only if further runs would meet it too.
func (e *explorer) work(ctx context.Context) error {
	failures := 0
	for ctx.Err() == nil {
		number := e.runs.Add(1)
		if e.Runs > 0 && number > e.Runs {
			e.runs.Add(-1)
			return nil
		}
		err := e.runOnce(ctx, number)
		if err == nil || ctx.Err() != nil {
			failures = 0
			continue
		}
		failures++
		if failures == maxFailedRuns {
			return err
		}
	}
	return nil
}

// runOnce makes one run in a game of its own, and records what it finds.
func (e *explorer) runOnce(ctx context.Context, number int64) error {
	r := e.newRun(number)
	game, err := e.startSkipper(ctx, r)
	if err != nil {
		return err
	}
	end, err := r.play(ctx, game)
	// A stalled game would keep a core busy while the stall is checked.
	game.close()
	if e.coverer != nil {
		// In a slow game, the runs that the time limit cuts short may be all that there are.
		e.coverer.add(r.plan, r.stretches)
	}
	if errors.Is(err, errSlow) {
		e.slow.Store(true)
		return nil
	}
	if err != nil {
		return err
	}
	if end != nil {
		end.skipped = game.skipped
		if err := e.handleOutcome(ctx, r.plan.until(end.ticks), *end); err != nil {
			return err
		}
	}
	e.draws.addPlaces(r.plan.until(game.played), r.novelTicks)
	return e.checkNewPlace(ctx)
}

// tickTimeout returns how long a run waits for a tick.
func (e *explorer) tickTimeout() time.Duration {
	if e.slow.Load() {
		return e.Stall
	}
	return min(quickTimeout, e.Stall)
}

// handleOutcome records how a plan ended, unless the game plainly quit or was merely slow.
func (e *explorer) handleOutcome(ctx context.Context, p plan, end outcome) error {
	if end.cause.Kind == "" {
		e.addQuit(end.headline)
		return nil
	}
	if e.isArtifact(ctx, p, end) {
		return nil
	}
	suspectedStall := end.cause.Kind == Stall && e.tickTimeout() < e.Stall
	if !suspectedStall || e.hasFinding(end.cause) {
		return e.addFinding(p, end)
	}

	// The tick has only outlasted quickTimeout, so the plan is played again with the full timeout.
	again, err := e.replay(ctx, p, e.replayLike(end))
	if again != nil && again.cause.Kind == Stall {
		again.skipped = end.skipped
		return e.addFinding(p, *again)
	}
	e.slow.Store(true)
	if errors.Is(err, errSlow) {
		return nil
	}
	return err
}

// replayLike returns the options with which to meet an outcome again, with the full timeout and without much delay.
func (e *explorer) replayLike(end outcome) trialOptions {
	if end.skipped {
		return trialOptions{tickTimeout: e.Stall, skipDraw: true, drawnTail: drawnTailTicks}
	}
	return trialOptions{tickTimeout: e.Stall}
}

// addQuit counts a run that ended with an error which reads as a quit. It ignores an empty message.
func (e *explorer) addQuit(message string) {
	if message == "" {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.quits[message]++
}

func (e *explorer) hasFinding(c cause) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.findingFor(c) != nil
}

// findingFor returns the finding with a cause, or nil. The caller holds e.mu.
func (e *explorer) findingFor(c cause) *Finding {
	for _, f := range e.findings {
		if f.Cause.same(c) {
			return f
		}
	}
	return nil
}

// addFinding records a plan that ended in a failure or at the goal. It keeps the shortest plan for each cause.
func (e *explorer) addFinding(p plan, end outcome) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if known := e.findingFor(end.cause); known != nil {
		known.Times++
		// A plan that had every Draw is surer to repeat than one that had not.
		better := known.skipped && !end.skipped
		if known.skipped == end.skipped {
			better = p.shorter(known.Plan)
		}
		if better && !known.Shrunk {
			known.Plan = p
			known.skipped = end.skipped
		}
		return nil
	}

	f := &Finding{
		Kind:     end.cause.Kind,
		Headline: end.headline,
		Times:    1,
		Seconds:  time.Since(e.started).Seconds(),
		Cause:    end.cause,
		Plan:     p,
		skipped:  end.skipped,
	}
	e.findings = append(e.findings, f)
	e.Found(*f)
	if f.Kind == Goal || (e.Enough != nil && e.Enough(*f)) {
		e.stop()
	}
	if err := e.save(); err != nil {
		e.stop()
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
