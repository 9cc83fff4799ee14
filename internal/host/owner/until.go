package owner

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// rewindUntil goes back to the latest tick before the present at which a condition held.
func (r request) rewindUntil(ctx context.Context, condition string, c check) (rpc.Relaunched, error) {
	if err := r.tryCondition(ctx, condition); err != nil {
		return rpc.Relaunched{}, err
	}
	hasSnapshots := r.former.Snapshots != nil && r.former.Snapshots.Latest > 0
	now, err := r.look(ctx, c.wanted && (!hasSnapshots || !c.fitsHashes))
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if now.Past.Tick <= 1 {
		return rpc.Relaunched{}, rpc.Errorf(rpc.KindRefused, "cannot go back: the game is at its first tick")
	}
	// The game is ended first, as it may hold a port or a lock.
	if err := r.process().Retire(now.Past); err != nil {
		return rpc.Relaunched{}, err
	}
	tick, err := r.lastTickWhere(ctx, condition, now.Past)
	if err == nil && tick > 0 {
		return r.rewindFrom(ctx, now.Moment, tick, c)
	}
	if err == nil {
		err = rpc.Errorf(rpc.KindExpectation, "%s held at none of ticks 1 to %d", condition, now.Past.Tick-1)
	}
	return r.returnAfterSearch(ctx, now, rpc.AsError(err, rpc.KindRefused))
}

// tryCondition fails, with the game left alone, for a condition that can never be checked.
func (r request) tryCondition(ctx context.Context, condition string) error {
	if phase := r.status(ctx).Phase; phase == "" || phase == rpc.Stalled {
		return nil
	}
	return r.withClient(func(client *rpc.Client) error {
		_, err := rpc.Call(ctx, client, catalog.LastHeld{Condition: condition})
		return err
	})
}

// returnAfterSearch puts the game back where it was, or just before the tick that it failed in, and returns failure.
func (r request) returnAfterSearch(
	ctx context.Context, now history.Present, failure *rpc.Error,
) (rpc.Relaunched, error) {
	target := history.Moment{Past: now.Past}
	if now.Failure != nil {
		target = history.MomentAt(now.Past, now.Past.Tick-1)
	}
	result, _, err := r.replayTo(ctx, r.game.log.Spec, target)
	if err != nil {
		return result, err
	}
	e := rpc.Errorf(failure.Kind, "%s; the game is paused at tick %d (pid %d)", failure.Message, result.Tick, result.PID)
	e.Tick = result.Tick
	return result, e
}

// lastTickWhere returns the latest tick before the end of past at which a condition held, or 0.
func (r request) lastTickWhere(ctx context.Context, condition string, past journal.Journal) (int64, error) {
	ctx, end := progress.Begin(ctx, progress.Text("looking for "+condition))
	defer end()
	// It goes back a snapshot at a time. Each stretch ends on the tick that the one before began on.
	for last := past.Tick - 1; ; {
		run := history.Run{Spec: r.game.log.Spec, Past: history.MomentAt(past, last).Past}
		from := r.snapshotBefore(run.Past, last-1)
		tick, err := r.lastTickIn(ctx, condition, run, from)
		if tick > 0 || err != nil || from == nil {
			return tick, err
		}
		last = from.Tick
	}
}

// lastTickIn checks a condition at each tick of a hidden replay.
func (r request) lastTickIn(
	ctx context.Context, condition string, run history.Run, from *process.Snapshot,
) (int64, error) {
	var found catalog.LastHeldResult
	err := run.InHiddenProcess(ctx, r.deadline, from, func(replay *rpc.Client) error {
		ticks, end, err := followReplay(ctx, replay, run.Past.Tick)
		if err != nil {
			return err
		}
		defer end()
		found, err = rpc.Call(ctx, replay, catalog.LastHeld{Condition: condition, Ticks: ticks})
		return err
	})
	return found.Tick, err
}
