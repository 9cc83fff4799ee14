package session

import (
	"context"
	"os"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// tracedRun is a run that has been played to its end, and has left a trace file.
type tracedRun struct {
	trace   string
	outcome script.Outcome
	// failure is the error of the step that failed, if one did.
	failure error
	// status is the game's at the end of the run, or zero if the game had ended.
	status rpc.StatusResult
}

// oneByOne is the plain way to verify: each run writes the whole of every tick to a file, and the
// files are compared.
func (v *verifier) oneByOne(ctx context.Context) (Verified, error) {
	first, err := v.playTraced(ctx, diff.Run{Number: 1}, "first")
	if err != nil {
		return Verified{}, err
	}
	result := Verified{Reply: first.outcome.Reply}
	for _, run := range v.otherRuns() {
		other, err := v.playTraced(ctx, run, "other")
		if err != nil {
			return Verified{}, err
		}
		// A step that fails in one run is most likely explained by where the runs differ.
		result.Ticks, err = v.comparison.Traces(first.trace, other.trace, run)
		if err != nil {
			return Verified{}, withAdvice(err, run, first.status, other.status)
		}
		if first.failure != nil {
			return Verified{}, first.failure
		}
		if other.failure != nil {
			return Verified{}, lockstep.FailureOf(run, other.failure)
		}
	}
	result.StateTicks = result.Ticks
	if v.WithoutDraw {
		result.Uncompared = []string{"pictures and random numbers (without Draw)"}
	}
	return result, nil
}

func (v *verifier) playTraced(ctx context.Context, run diff.Run, trace string) (tracedRun, error) {
	ctx, end := progress.Begin(ctx, progress.Text(run.String()))
	defer end()
	b := v.builtFor(run, trace)
	// A game appends to its trace, which may have an earlier run's.
	if err := os.WriteFile(b.trace, nil, 0o600); err != nil {
		return tracedRun{}, rpc.AsError(err, rpc.KindIO)
	}
	game, err := b.Launch(ctx)
	if err != nil {
		return tracedRun{}, err
	}
	defer game.Close()
	traced := tracedRun{trace: b.trace}
	traced.outcome, traced.failure = game.Play(ctx, v.steps, nil)
	traced.status, _ = Call(ctx, game, rpc.Status{})
	if ctx.Err() != nil {
		how := realtime.Interruption(ctx)
		if traced.failure != nil {
			// This says in which step, and at which tick.
			how = traced.failure.Error()
		}
		return tracedRun{}, rpc.Errorf(rpc.KindInterrupted, "%s: %s", run, how)
	}
	return traced, nil
}
