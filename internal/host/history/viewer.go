package history

import (
	"context"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// A viewer has snapshots taken at even intervals of at least minInterval ticks, and at most maxIntervals to a run.
	minInterval  = 128
	maxIntervals = 48
)

// Viewer keeps a hidden replay at any tick of a game's run, beside the game. A game's own snapshots thin out
// towards the past, so it takes more. Only one goroutine may use it at a time.
type Viewer struct {
	deadline  time.Duration
	snapshots *process.Snapshots
	removeDir func()

	// run is as it was last read, from the game's process with the pid.
	run Run
	pid int
	// replay is nil if there is none. Otherwise client talks to it, and it is at tick.
	replay *process.Process
	client *rpc.Client
	tick   int64
}

// NewViewer returns a viewer with no replay. deadline is how long one may make no progress. The caller must Close it.
func NewViewer(deadline time.Duration) (*Viewer, error) {
	dir, removeDir, err := rundir.Scratch()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return &Viewer{deadline: deadline, snapshots: process.NewSnapshots(dir), removeDir: removeDir}, nil
}

// Close ends the replay and the snapshots.
func (v *Viewer) Close() {
	v.endReplay()
	v.snapshots.Close()
	v.removeDir()
}

// Client returns the connection to the replay, which is nil unless the last Seek has succeeded.
func (v *Viewer) Client() *rpc.Client { return v.client }

// Run returns the run that is being replayed, with the viewer's snapshots.
func (v *Viewer) Run() Run {
	run := v.run
	run.Snapshots = v.snapshots
	return run
}

// Seek takes the replay to a tick of a game's run. It also starts from the game's own snapshots, which may be nil.
func (v *Viewer) Seek(ctx context.Context, game rundir.Record, own *process.Snapshots, tick int64) error {
	err := v.seek(ctx, game, own, tick)
	if err != nil {
		v.endReplay()
	}
	return err
}

func (v *Viewer) seek(ctx context.Context, game rundir.Record, own *process.Snapshots, tick int64) error {
	// A process only ever adds to its journal, so what has been read of that stays true.
	if game.PID != v.pid || tick >= v.run.Past.Tick {
		if err := v.read(game); err != nil {
			return err
		}
	}
	if tick < 1 || tick > v.run.Past.Tick {
		return rpc.Errorf(rpc.KindRefused, "there is no tick %d: the game has run ticks 1 to %d", tick, v.run.Past.Tick)
	}
	run := v.Run().forLooks()
	looksChangeIt := run.Snapshots == nil
	from := run.SnapshotBy(tick)
	theirs := Run{Spec: run.Spec, Past: run.Past, Snapshots: own}.forLooks().SnapshotBy(tick)
	if tickOf(theirs) > tickOf(from) {
		from = theirs
	}
	canGoOn := v.replay != nil && !looksChangeIt && v.tick <= tick && v.tick+minInterval >= tickOf(from)
	if !canGoOn {
		if err := v.startReplay(ctx, run, from); err != nil {
			return err
		}
	}
	return v.advance(ctx, run, tick)
}

func tickOf(snapshot *process.Snapshot) int64 {
	if snapshot == nil {
		return 0
	}
	return snapshot.Tick
}

func (v *Viewer) read(game rundir.Record) error {
	v.endReplay()
	if game.Journal == "" {
		return rpc.Errorf(rpc.KindRefused, `this game keeps no input to replay; start it with "ebipilot launch"`)
	}
	run, err := RunOf(game)
	if err != nil {
		return err
	}
	run.Spec.Home.InUse = true
	v.run = run
	v.pid = game.PID
	return nil
}

func (v *Viewer) startReplay(ctx context.Context, run Run, from *process.Snapshot) error {
	v.endReplay()
	var err error
	if v.replay, err = run.startHidden(ctx, from); err != nil {
		return err
	}
	if v.client, err = v.replay.Connect(v.deadline); err != nil {
		return err
	}
	status, err := rpc.Call(ctx, v.client, rpc.Status{})
	v.tick = status.Tick
	return err
}

// advance takes the replay on to a tick, and has a snapshot taken at the end of each interval on the way.
func (v *Viewer) advance(ctx context.Context, run Run, tick int64) error {
	interval := intervalFor(run.Past.Tick)
	for next := (v.tick/interval + 1) * interval; next <= tick && run.Snapshots != nil; next += interval {
		if err := StepTo(ctx, v.client, next); err != nil {
			return err
		}
		if tickOf(run.SnapshotBy(next)) == next {
			continue
		}
		// One of that name is from before a rewind.
		name := strconv.FormatInt(next, 10)
		v.snapshots.DropCheckpoint(name)
		// Without the snapshot, a later seek only takes longer.
		_, _ = rpc.Call(ctx, v.client, catalog.Snapshot{Checkpoint: name})
	}
	v.tick = tick
	return StepTo(ctx, v.client, tick)
}

// intervalFor doubles as a run grows, so that the snapshots of a shorter run still serve.
func intervalFor(ticks int64) int64 {
	interval := int64(minInterval)
	for interval*maxIntervals < ticks {
		interval *= 2
	}
	return interval
}

func (v *Viewer) endReplay() {
	if v.client != nil {
		_ = v.client.Close()
	}
	if v.replay != nil {
		v.replay.Kill()
		v.replay.Discard()
	}
	v.client = nil
	v.replay = nil
}
