// Package why answers the verb why, by replays in hidden processes.
//
// For a value, replays read it after each part of each tick, going back a snapshot at a time, and so
// find the last tick that changed it. Comparing only the snapshots would miss a change that was undone.
// Another replay stops before that tick and runs it under watchpoints. For a pixel, one replay traces
// the last tick's draws, and another reads the colour after each of those that reached it.
package why

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/rpc"
)

// Question is a call of the verb, with what the game itself has at the tick that it is about.
type Question struct {
	rpc.Why
	Tick int64

	// asked is true if the game has answered, with value or color.
	asked bool
	value json.RawMessage
	color string
	// depth is how many levels of the value that has, or 0 if there is no value.
	depth int
	// missing is the game's error for a path that leads nowhere.
	missing error
}

// Ask reads the value or the pixel in the game, so that the replay can be checked against it.
func Ask(ctx context.Context, game *rpc.Client, p rpc.Why) (Question, error) {
	q := Question{Why: p, asked: true}
	ask := q.askValue
	if p.Pixel != nil {
		ask = q.askPixel
	}
	err := ask(ctx, game)
	return q, err
}

// Answer replays a run up to the question's tick. deadline is how long a replay may make no progress.
func (q Question) Answer(ctx context.Context, run history.Run, deadline time.Duration) (rpc.WhyResult, error) {
	r := replayer{run: run, deadline: deadline, last: q.Tick}
	if q.Pixel != nil {
		return q.answerPixel(ctx, r)
	}
	return q.answerValue(ctx, r)
}

// replayer plays one run, as often as it takes.
type replayer struct {
	run      history.Run
	deadline time.Duration
	// last is the tick that the question is about.
	last int64
}

// replay starts a hidden process that follows a subject, from the latest snapshot before a tick.
// With no such snapshot, the process has run only its first tick.
func (r replayer) replay(
	ctx context.Context, subject inquiry.Subject, tick int64, use func(*rpc.Client) error,
) error {
	run := r.run
	run.Spec.Inquiry = &subject
	err := run.InHiddenProcess(ctx, r.deadline, run.SnapshotBy(tick-1), use)
	if err == nil {
		return nil
	}
	// The game is not the one that has crashed or stalled, so the error must not pass for that.
	failure := rpc.AsError(err, rpc.KindRefused)
	if failure.Kind == rpc.KindInterrupted || failure.Kind == rpc.KindMismatch {
		return err
	}
	stopped := rpc.Errorf(rpc.KindRefused, "the replay that was to find the answer stopped: %s", failure.Message)
	stopped.Stack = failure.Stack
	stopped.Output = failure.Output
	return stopped
}

// advance takes a replay on to a tick. The run's last tick may panic, as it did in the game.
func (r replayer) advance(ctx context.Context, replay *rpc.Client, tick int64) error {
	err := history.StepTo(ctx, replay, tick)
	if err == nil {
		return nil
	}
	if status, statusErr := rpc.Call(ctx, replay, rpc.Status{}); statusErr == nil {
		if status.Phase == rpc.Crashed && status.Tick == r.last {
			return nil
		}
	}
	return err
}
