package history

import (
	"context"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// A viewer has snapshots taken at even intervals of at least minInterval ticks, and at most maxIntervals to a run.
	minInterval  = 128
	maxIntervals = 48
)

// intervalFor doubles as a run grows, so that the snapshots of a shorter run still serve.
func intervalFor(ticks int64) int64 {
	interval := int64(minInterval)
	for interval*maxIntervals < ticks {
		interval *= 2
	}
	return interval
}

// viewerReplay is a hidden replay that leaves a snapshot at the end of each interval.
type viewerReplay struct {
	run     Run
	process *process.Process
	client  *rpc.Client
	tick    int64
	// needsLook is set until a process that started from no snapshot has rendered a frame.
	needsLook bool
}

// startViewerReplay starts from a snapshot, which may be nil. The caller must end the replay.
func startViewerReplay(
	ctx context.Context, run Run, from *process.Snapshot, deadline time.Duration,
) (*viewerReplay, error) {
	hidden, err := run.startHidden(ctx, from)
	if err != nil {
		return nil, err
	}
	r := &viewerReplay{run: run, process: hidden, needsLook: from == nil}
	var status rpc.StatusResult
	if r.client, err = hidden.Connect(deadline); err == nil {
		status, err = rpc.Call(ctx, r.client, rpc.Status{})
	}
	if err != nil {
		r.end()
		return nil, err
	}
	r.tick = status.Tick
	return r, nil
}

// isOnTheWay reports whether the replay, which may be nil, gets to a tick about as soon as a snapshot would.
func (r *viewerReplay) isOnTheWay(from *process.Snapshot, tick int64) bool {
	return r != nil && r.tick <= tick && r.tick+minInterval >= tickOf(from)
}

// advance takes the replay on to a tick.
func (r *viewerReplay) advance(ctx context.Context, tick int64) error {
	interval := intervalFor(r.run.Past.Tick)
	for next := (r.tick/interval + 1) * interval; next <= tick && r.run.Snapshots != nil; next += interval {
		if err := StepTo(ctx, r.client, next); err != nil {
			return err
		}
		if tickOf(r.run.SnapshotBy(next)) != next {
			r.takeSnapshot(ctx, next)
		}
	}
	r.tick = tick
	return StepTo(ctx, r.client, tick)
}

// takeSnapshot ignores failures, after which a later seek only takes longer.
func (r *viewerReplay) takeSnapshot(ctx context.Context, tick int64) {
	if r.needsLook {
		// The driver compiles its shaders at the first look. Otherwise each copy of the snapshot would do that again.
		_, _ = rpc.Call(ctx, r.client, rpc.Screenshot{Base64: true, Quick: true, MaxSize: 1})
		r.needsLook = false
	}
	// One of that name is from before a rewind.
	name := strconv.FormatInt(tick, 10)
	r.run.Snapshots.DropCheckpoint(name)
	_, _ = rpc.Call(ctx, r.client, catalog.Snapshot{Checkpoint: name})
}

// end may be called on nil.
func (r *viewerReplay) end() {
	if r == nil {
		return
	}
	if r.client != nil {
		_ = r.client.Close()
	}
	r.process.Kill()
	r.process.Discard()
}
