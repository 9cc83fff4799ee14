package history

import (
	"context"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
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
	// replay is nil if there is none.
	replay *viewerReplay
	// stopSweep is nil unless a sweep of run has been started. It returns once that has ended.
	stopSweep func()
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
	v.Rest()
	v.endReplay()
	v.snapshots.Close()
	v.removeDir()
}

// Client returns the connection to the replay. The last Seek must have succeeded.
func (v *Viewer) Client() *rpc.Client { return v.replay.client }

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
	from := latestSnapshot(run, own, tick)
	if looksChangeIt || !v.replay.isOnTheWay(from, tick) {
		v.endReplay()
		var err error
		if v.replay, err = startViewerReplay(ctx, run, from, v.deadline); err != nil {
			return err
		}
	}
	if err := v.replay.advance(ctx, tick); err != nil {
		return err
	}
	if v.stopSweep == nil && !looksChangeIt {
		v.startSweep(run, own)
	}
	return nil
}

// Rest ends the work that the viewer does between seeks, until the next one.
func (v *Viewer) Rest() {
	if v.stopSweep != nil {
		v.stopSweep()
	}
	v.stopSweep = nil
}

// startSweep has a second replay go through the run, so that later seeks find a snapshot nearby.
func (v *Viewer) startSweep(run Run, own *process.Snapshots) {
	ctx, cancel := context.WithCancel(context.Background())
	var sweeping sync.WaitGroup
	// After an error, a later seek only takes longer.
	sweeping.Go(func() { _ = sweep(ctx, run, own, v.deadline) })
	v.stopSweep = func() {
		cancel()
		sweeping.Wait()
	}
}

// sweep replays to the end of each interval that has no snapshot yet. It gives up at the first that cannot be taken.
func sweep(ctx context.Context, run Run, own *process.Snapshots, deadline time.Duration) error {
	var replay *viewerReplay
	defer func() { replay.end() }()
	interval := intervalFor(run.Past.Tick)
	for tick := interval; tick <= run.Past.Tick; tick += interval {
		from := latestSnapshot(run, own, tick)
		if tickOf(from) == tick {
			continue
		}
		if !replay.isOnTheWay(from, tick) {
			replay.end()
			var err error
			if replay, err = startViewerReplay(ctx, run, from, deadline); err != nil {
				return err
			}
		}
		if err := replay.advance(ctx, tick); err != nil || tickOf(run.SnapshotBy(tick)) != tick {
			return err
		}
	}
	return nil
}

// latestSnapshot returns the latest by a tick, of the run's and the game's own, or nil.
func latestSnapshot(run Run, own *process.Snapshots, tick int64) *process.Snapshot {
	ours := run.SnapshotBy(tick)
	theirs := Run{Spec: run.Spec, Past: run.Past, Snapshots: own}.forLooks().SnapshotBy(tick)
	if tickOf(theirs) > tickOf(ours) {
		return theirs
	}
	return ours
}

func tickOf(snapshot *process.Snapshot) int64 {
	if snapshot == nil {
		return 0
	}
	return snapshot.Tick
}

func (v *Viewer) read(game rundir.Record) error {
	v.Rest()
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

func (v *Viewer) endReplay() {
	v.replay.end()
	v.replay = nil
}
