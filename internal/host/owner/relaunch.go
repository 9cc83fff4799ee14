package owner

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// hangUpCheckInterval is how often a build looks whether its caller is still there.
const hangUpCheckInterval = 50 * time.Millisecond

// reset starts the game afresh, with the files that it has saved so far.
func (r request) reset(ctx context.Context, p rpc.Restart) (rpc.Relaunched, error) {
	spec := r.game.log.Spec
	spec.OldChecks = 0
	if p.Seed != nil {
		spec.Seed = p.Seed
		spec.NoSeed = false
	}
	var err error
	if spec.Program, err = r.programForReset(ctx, spec.Program); err != nil {
		return rpc.Relaunched{}, err
	}
	paused := spec.Paused || r.status(ctx).Phase == rpc.Paused
	// The files can be copied only once no process is writing to them.
	if err := r.process().Retire(journal.Journal{}); err != nil {
		return rpc.Relaunched{}, err
	}
	if spec.Home, err = spec.Home.Snapshot(); err != nil {
		return rpc.Relaunched{}, rpc.AsError(err, rpc.KindIO)
	}
	if spec.Files, err = r.filesAfterReset(); err != nil {
		return rpc.Relaunched{}, rpc.AsError(err, rpc.KindIO)
	}
	return r.replace(ctx, spec, history.Moment{}, paused)
}

// programForReset keeps a program that was built for the game. An executable that the
// user gave is taken as it is now, which does no harm since a reset replays nothing.
func (r request) programForReset(ctx context.Context, program build.Program) (build.Program, error) {
	if program.Built || program.Wrapper {
		return program, program.CheckUnchanged()
	}
	return r.rebuild(ctx, program)
}

// reload builds the game again, and replays its input to the new code.
func (r request) reload(ctx context.Context, p rpc.Reload) (rpc.Relaunched, error) {
	comparison, err := diff.NewComparison(diff.Scope{Ignore: p.Ignore, Only: p.Only, SkipEmbedded: true})
	if err != nil {
		return rpc.Relaunched{}, err
	}
	spec := r.game.log.Spec
	if spec.Program, err = r.rebuild(ctx, spec.Program); err != nil {
		return rpc.Relaunched{}, err
	}
	spec.Reloads++
	now, err := r.look(ctx, true)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	now.Past = now.Past.WithoutHashes()
	spec.OldChecks = countChecks(now.Past)
	// The old code must be gone first, or it could take another snapshot.
	if err := r.process().Retire(now.Past); err != nil {
		return rpc.Relaunched{}, err
	}
	r.game.files.Snapshots.DropAll()
	result, mark, err := r.replayTo(ctx, spec, now.Moment)
	if err != nil {
		return result, err
	}
	if len(mark.Failures) > 0 {
		return result, fmt.Errorf(
			"the game is reloaded at tick %d (pid %d), but the new code refuses some of its input:\n  %s",
			result.Tick, result.PID, strings.Join(mark.Failures, "\n  "))
	}
	if now.Phase == rpc.Running {
		result.Paused = false
		if err := r.resume(ctx); err != nil {
			return result, err
		}
	}
	if now.State == nil || now.Failure != nil {
		return result, nil
	}
	result.Changes, err = compareStates(comparison, &result, now.State, mark.State)
	return result, err
}

func countChecks(past journal.Journal) int {
	count := 0
	for _, entry := range past.Entries {
		if entry.Check != nil {
			count++
		}
	}
	return count
}

func (r request) resume(ctx context.Context) error {
	return r.withClient(func(client *rpc.Client) error {
		_, err := rpc.Call(ctx, client, rpc.Resume{})
		return err
	})
}

// rebuild builds a program from its source as that is now. Until the build is done
// nothing has changed, so it is cancelled if the caller hangs up.
func (r request) rebuild(ctx context.Context, old build.Program) (build.Program, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go r.cancelOnHangUp(ctx, cancel)
	ctx, end := progress.Begin(ctx, progress.Text("building "+old.Target))
	defer end()
	program, err := build.Resolve(ctx, old.Source.Target, old.Source.Options())
	program.Target = old.Target
	return program, err
}

func (r request) cancelOnHangUp(ctx context.Context, cancel context.CancelFunc) {
	defer cancel()
	ticker := time.NewTicker(hangUpCheckInterval)
	defer ticker.Stop()
	for !r.callerGone() {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}
