package explore

import (
	"context"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// This file has how a trial starts from a waypoint, and leaves others on its way.

// shortcut is what a trial's first play has to do about waypoints.
type shortcut struct {
	// from is where the game is, though the trial has played nothing. It is nil for a game at the start of the plan.
	from *waypoint
	// shared is the part of the plan on which to leave waypoints.
	shared plan
	points *waypoints
}

func (e *explorer) waypointsFor(o trialOptions) *waypoints {
	if o.skipDraw {
		return &e.skippedWaypoints
	}
	return &e.drawnWaypoints
}

// startTrial starts a game that has played the prelude. The caller discards the trial's game.
func (e *explorer) startTrial(ctx context.Context, o trialOptions) (*trial, error) {
	started := time.Now()
	points := e.waypointsFor(o)
	from := points.latestOn(o.route)
	t := e.restoreTrial(ctx, from, o)
	if t == nil {
		from = nil
		var err error
		if t, err = e.launchTrial(ctx, o); err != nil {
			return nil, err
		}
		t.leaveWaypoint(ctx, points, plan{}, probe.Result{})
	}
	t.game.SetDeadline(o.tickTimeout)
	if o.route.Ticks > 0 {
		t.shortcut = &shortcut{from: from, shared: o.route.until(o.sharedTicks), points: points}
	}
	t.launchCost = e.costOf(time.Since(started), estimatedLaunchCost)
	return t, nil
}

// restoreTrial returns nil if there is no waypoint, or if it cannot be restored.
func (e *explorer) restoreTrial(ctx context.Context, from *waypoint, o trialOptions) *trial {
	if from == nil {
		return nil
	}
	g, err := e.launcher.start(ctx, o.skipDraw, from.snapshot)
	if err != nil {
		// The pool notes the cause, for the report.
		return nil
	}
	t := e.newTrial(g)
	t.origin = from.origin
	if o.skipDraw {
		t.skipping = new(true)
	}
	return t
}

// launchTrial plays the prelude in a fresh process.
func (e *explorer) launchTrial(ctx context.Context, o trialOptions) (*trial, error) {
	g, err := e.launcher.start(ctx, o.skipDraw, nil)
	if err != nil {
		return nil, err
	}
	t := e.newTrial(g)
	preludeTicks, err := e.launcher.playPrelude(ctx, g)
	t.origin = max(preludeTicks, firstTick)
	if err == nil && o.skipDraw && e.launcher.pool != nil {
		// The prelude may have turned it off.
		err = t.setSkipping(ctx, true)
	}
	if err != nil {
		discard(g)
		return nil, err
	}
	return t, nil
}

// leaveWaypoint keeps a snapshot of a trial that has played all of a plan and seen this, if the game can take one.
func (t *trial) leaveWaypoint(ctx context.Context, points *waypoints, p plan, seen probe.Result) {
	if t.explorer.launcher.pool == nil {
		return
	}
	started := time.Now()
	snapshot, err := t.game.Snapshot(ctx)
	if err != nil {
		return
	}
	point := &waypoint{snapshot: snapshot, plan: p, seen: seen, origin: t.origin, playCost: t.playCost}
	points.add(point, time.Since(started))
}

// takeShortcut is the first play of a trial that has a route. Its result is that of playing all of the ticks at once.
func (t *trial) takeShortcut(ctx context.Context, p plan, to int64) (probe.Result, *outcome, error) {
	s := t.shortcut
	t.shortcut = nil
	var seen probe.Result
	if s.from != nil {
		seen = s.from.seen
		if err := t.goOnFrom(ctx, s.from, p); err != nil {
			return probe.Result{}, nil, err
		}
	}
	var stops []int64
	if spacing, known := s.points.spacing(); known && t.explorer.launcher.pool != nil {
		stops = stopsOn(s.shared, t.played, spacing)
	}
	for i, stop := range append(stops, to) {
		from := t.played
		started := time.Now()
		result, end, err := t.play(ctx, p, stop, false)
		if result.Tick == 0 {
			// A game that has failed reports nothing.
			return result, end, err
		}
		seen = seen.Then(result)
		if end != nil {
			return seen, end, err
		}
		s.points.addReplay(t.played-from, time.Since(started))
		if i < len(stops) {
			t.leaveWaypoint(ctx, s.points, p.until(stop), seen)
		}
	}
	return seen, nil, nil
}

// goOnFrom makes a restored trial one that has played p as far as its waypoint.
func (t *trial) goOnFrom(ctx context.Context, from *waypoint, p plan) error {
	e := t.explorer
	t.played = from.plan.Ticks
	t.playCost = from.playCost
	t.savedCost = e.costOf(from.playCost, 0)
	if from.seen.Totals != nil {
		t.totals = *from.seen.Totals
	}
	t.restored = t.played
	for _, verb := range from.plan.retimed(p) {
		if _, err := t.game.Do(ctx, verb); err != nil {
			return err
		}
	}
	return nil
}
