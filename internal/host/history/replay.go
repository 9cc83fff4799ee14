package history

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// defaultLastTicks is how many frames LastFrames saves.
	defaultLastTicks = 120
	// lastFramesBudgetMB is ample, as the process that keeps the frames is about to end.
	lastFramesBudgetMB = 1024
)

// Run is a game's run, which can be played again.
type Run struct {
	Spec process.Spec
	Past journal.Journal
	// From, if set, is a snapshot that Past passes. A replay then starts at its tick, if it can be restored.
	From *process.Snapshot
}

// RunOf reads a run from the files that a game's record names.
func RunOf(game rundir.Record) (Run, error) {
	log, err := ReadLog(game.History)
	if err != nil {
		return Run{}, err
	}
	past, err := journal.Read(game.Journal, 0)
	if err != nil {
		return Run{}, rpc.AsError(err, rpc.KindIO)
	}
	run := Run{Spec: log.Spec, Past: past}
	// The run's coverage has been counted once.
	run.Spec.CoverDir = ""
	return run, nil
}

// InHiddenProcess starts a headless, paused process that is to replay the run and that no
// command picks, in a sandbox. It kills the process once use returns.
func (r Run) InHiddenProcess(ctx context.Context, deadline time.Duration, use func(*rpc.Client) error) error {
	spec := r.Spec
	if err := spec.Program.CheckUnchanged(); err != nil {
		return err
	}
	spec.Name = ""
	spec.Socket = ""
	spec.Trace = ""
	spec.Lockstep = nil
	spec.GoesBack = false
	spec.Owner = rundir.OwnerTest
	spec.Headless = true
	spec.Paused = true
	spec.Files = spec.Files.Sandboxed()
	hidden, err := r.From.Start(ctx, spec, process.OwnerFiles{}, r.Past)
	if err != nil {
		return err
	}
	defer hidden.Discard()
	defer hidden.Kill()
	client, err := hidden.Connect(deadline)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	return use(client)
}

// Visitor looks at a replay that has reached a tick.
type Visitor func(tick int64, replay *rpc.Client) error

// Revisit plays the run in a hidden process, and calls visit at each of ticks, which must ascend
// and be no earlier than From.
func (r Run) Revisit(ctx context.Context, deadline time.Duration, ticks []int64, visit Visitor) error {
	return r.InHiddenProcess(ctx, deadline, func(replay *rpc.Client) error {
		status, err := rpc.Call(ctx, replay, rpc.Status{})
		if err != nil {
			return err
		}
		reached := status.Tick
		for _, tick := range ticks {
			if _, err := rpc.Call(ctx, replay, rpc.Step{Ticks: tick - reached}); err != nil {
				return err
			}
			if err := visit(tick, replay); err != nil {
				return err
			}
			reached = tick
		}
		return nil
	})
}

// LastFrames answers "frames save" for a game whose process has died, by replaying the
// run to the last tick that it is sure to have finished.
func (r Run) LastFrames(ctx context.Context, deadline time.Duration, save rpc.Frames) (json.RawMessage, error) {
	last := max(r.Past.Tick-1, 1)
	first := max(last-cmp.Or(save.Last, defaultLastTicks)+1, 1)
	steps := []rpc.Params{
		rpc.Step{Ticks: first - 1},
		rpc.Frames{Action: "start", BudgetMB: lastFramesBudgetMB},
		rpc.Step{Ticks: last - first},
		save,
	}
	var result json.RawMessage
	err := r.InHiddenProcess(ctx, deadline, func(replay *rpc.Client) error {
		for _, step := range steps {
			var err error
			if result, err = replay.Do(ctx, step); err != nil {
				return err
			}
		}
		return nil
	})
	return result, err
}
