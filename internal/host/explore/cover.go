package explore

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxCoveringScripts is how many scripts a cover has, besides maxFaultScripts that end in a fault.
	maxCoveringScripts = 6
	maxFaultScripts    = 3
	// timedTicks is the most ticks that are played with Draw to learn what one costs.
	timedTicks = 300
	// minCoverTicks is how many ticks a cover may have, however slow the game is.
	minCoverTicks = 1200
)

// Covering is a few scripts that together reach most of the code that a search has.
type Covering struct {
	// Scripts has the text of each.
	Scripts [][]byte
	// Status is the search's.
	Status Status
}

// Cover searches as Explore does, and returns scripts for files in dir. They take about playTime to play
// in all. It shrinks nothing, and leaves no file: of o.Out and the options for findings, none is used.
func Cover(ctx context.Context, o Options, dir string, playTime time.Duration) (Covering, error) {
	out, removeOut, err := rundir.Scratch()
	if err != nil {
		return Covering{}, rpc.AsError(err, rpc.KindIO)
	}
	defer removeOut()
	o.Out = out
	var latest atomic.Pointer[Status]
	o.Progress = func(status Status) { latest.Store(&status) }
	ctx, end := progress.BeginSummary(ctx, func(context.Context) string { return describeSearch(latest.Load()) })
	defer end()
	e, release, err := setUp(ctx, o, &coverer{})
	if err != nil {
		return Covering{}, err
	}
	defer release()

	e.started = time.Now()
	stopProgress := e.startProgress()
	err = e.search(ctx)
	stopProgress()
	if err != nil {
		return Covering{}, err
	}
	covering := Covering{Status: e.status()}
	plans := e.coverer.choose(maxCoveringScripts, e.affordableTicks(ctx, playTime))
	for _, f := range e.findings[:min(len(e.findings), maxFaultScripts)] {
		plans = append(plans, f.Plan)
	}
	for _, p := range plans {
		text, err := e.launcher.scriptText(dir, p.steps())
		if err != nil {
			return Covering{}, rpc.AsError(err, rpc.KindIO)
		}
		covering.Scripts = append(covering.Scripts, text)
	}
	return covering, ctx.Err()
}

// affordableTicks returns how many ticks can be played with Draw in some time. The search may have gone
// without Draw, so this times the end of the plan that reaches the most.
func (e *explorer) affordableTicks(ctx context.Context, playTime time.Duration) int64 {
	best := e.coverer.choose(1, maxPlanTicks)
	if len(best) == 0 {
		return minCoverTicks
	}
	p := best[0]
	start := max(p.Ticks-timedTicks, 0)
	t, err := e.startTrial(ctx, trialOptions{tickTimeout: e.Stall, route: p.until(start)})
	if err != nil {
		return minCoverTicks
	}
	defer discard(t.game)
	if _, end, err := t.play(ctx, p, start, false); end != nil || err != nil {
		return minCoverTicks
	}
	began := time.Now()
	if _, end, err := t.play(ctx, p, p.Ticks, false); end != nil || err != nil {
		return minCoverTicks
	}
	tickCost := max(time.Since(began)/time.Duration(p.Ticks-start), time.Microsecond)
	return max(int64(playTime/tickCost), minCoverTicks)
}
