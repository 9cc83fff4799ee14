package history

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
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
	// Snapshots, if set, has snapshots for replays to start from, and keeps those that they take.
	Snapshots *process.Snapshots
}

// SnapshotBy returns the latest snapshot that the run passes by a tick, or nil.
func (r Run) SnapshotBy(tick int64) *process.Snapshot {
	if r.Snapshots == nil {
		return nil
	}
	return process.Latest(r.Snapshots.OnTheWay(r.hiddenSpec(), r.Past), tick)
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
	return Run{Spec: log.Spec, Past: past}, nil
}

// hiddenSpec returns the spec of a headless, paused process in a sandbox, which no command picks.
func (r Run) hiddenSpec() process.Spec {
	spec := r.Spec
	spec.Name = ""
	spec.Socket = ""
	spec.Trace = ""
	spec.Lockstep = nil
	// The run's coverage has been counted once.
	spec.CoverDir = ""
	spec.Hidden = true
	spec.GoesBack = r.Snapshots != nil
	spec.Owner = rundir.OwnerTest
	spec.Headless = true
	spec.Paused = true
	spec.Files = spec.Files.Sandboxed()
	return spec
}

// InHiddenProcess starts a process that is to replay the run, and kills it once use returns. The process
// is at the tick of the snapshot from, or at its first if that is nil or cannot be restored.
func (r Run) InHiddenProcess(
	ctx context.Context, deadline time.Duration, from *process.Snapshot, use func(*rpc.Client) error,
) error {
	hidden, err := r.startHidden(ctx, from)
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

func (r Run) startHidden(ctx context.Context, from *process.Snapshot) (*process.Process, error) {
	if err := r.Spec.Program.CheckUnchanged(); err != nil {
		return nil, err
	}
	return from.Start(ctx, r.hiddenSpec(), process.OwnerFiles{Snapshots: r.Snapshots}, r.Past)
}

// StepTo takes a replay on to a tick, unless it is there.
func StepTo(ctx context.Context, replay *rpc.Client, tick int64) error {
	status, err := rpc.Call(ctx, replay, rpc.Status{})
	if err != nil || status.Tick >= tick {
		return err
	}
	_, err = rpc.Call(ctx, replay, rpc.Step{Ticks: tick - status.Tick})
	return err
}

// Visitor looks at a replay that has reached a tick.
type Visitor func(tick int64, replay *rpc.Client) error

// Revisit calls visit at each of some ascending ticks. It plays from one snapshot at a time, the latest
// first, so that a caller who runs out of time has seen the end of the run.
func (r Run) Revisit(ctx context.Context, deadline time.Duration, ticks []int64, visit Visitor) error {
	for len(ticks) > 0 {
		from := r.SnapshotBy(ticks[len(ticks)-1])
		first := 0
		if from != nil {
			first, _ = slices.BinarySearch(ticks, from.Tick)
		}
		if err := r.visitFrom(ctx, deadline, from, ticks[first:], visit); err != nil {
			return err
		}
		ticks = ticks[:first]
	}
	return nil
}

func (r Run) visitFrom(
	ctx context.Context, deadline time.Duration, from *process.Snapshot, ticks []int64, visit Visitor,
) error {
	return r.forLooks().InHiddenProcess(ctx, deadline, from, func(replay *rpc.Client) error {
		for _, tick := range ticks {
			if err := StepTo(ctx, replay, tick); err != nil {
				return err
			}
			if err := visit(tick, replay); err != nil {
				return err
			}
		}
		return nil
	})
}

// forLooks returns the run for a replay that is looked at on its way. If the run skips Draw, a look
// makes a Draw that it did not have, so no other replay may start from that one's snapshots.
func (r Run) forLooks() Run {
	switchesDraw := func(e journal.Entry) bool { return e.Call != nil && e.Call.Verb == catalog.Of(rpc.SkipDraw{}).Name }
	if r.Spec.SkipDraw || slices.ContainsFunc(r.Past.Entries, switchesDraw) {
		r.Snapshots = nil
	}
	return r
}

// LastFrames answers "frames save" for a game whose process has died, by replaying the
// run to the last tick that it is sure to have finished.
func (r Run) LastFrames(ctx context.Context, deadline time.Duration, save rpc.Frames) (json.RawMessage, error) {
	last := max(r.Past.Tick-1, 1)
	first := max(last-cmp.Or(save.Last, defaultLastTicks)+1, 1)
	steps := []rpc.Params{
		rpc.Frames{Action: "start", BudgetMB: lastFramesBudgetMB},
		rpc.Step{Ticks: last - first},
		save,
	}
	var result json.RawMessage
	err := r.Revisit(ctx, deadline, []int64{first}, func(_ int64, replay *rpc.Client) error {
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
