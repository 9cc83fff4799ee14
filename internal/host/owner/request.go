package owner

import (
	"context"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// request is one use of an owner's verb. Its methods, other than run, need the game's busy lock.
type request struct {
	game     *Game
	deadline time.Duration
	// callerGone reports whether the caller has hung up.
	callerGone func() bool
	// former is the status of the process that a rewind replaces, which may have used more than the new one.
	former rpc.StatusResult
}

// run answers a verb, after any that is under way. The result is of that verb's type.
func (r request) run(ctx context.Context, params rpc.Params) (result any, err error) {
	r.game.busy.Lock()
	defer r.game.busy.Unlock()
	if r.game.closing.Err() != nil {
		return nil, rpc.Errorf(rpc.KindExited, "the game has ended")
	}
	if !r.process().KeepsJournal() {
		return nil, rpc.Errorf(rpc.KindMismatch,
			`the game was built with a release of ebipilot that keeps no journal; update it, or run "ebipilot patch" again`)
	}
	defer r.process().Record.EndRelaunch()
	ctx = r.game.board.Context(ctx)
	switch p := params.(type) {
	case rpc.Restart:
		return r.reset(ctx, p)
	case rpc.Checkpoint:
		return r.checkpoint(ctx, p)
	case rpc.Rewind:
		return r.rewind(ctx, p)
	case rpc.Reload:
		return r.reload(ctx, p)
	case rpc.Why:
		return r.why(ctx, p)
	case rpc.Step:
		if p.Back > 0 {
			return r.stepBack(ctx, p.Back)
		}
	}
	return nil, rpc.Errorf(rpc.KindUsage,
		"this socket is the game's owner's; send %s to the game's own", catalog.Of(params).Name)
}

func (r request) process() *process.Process { return r.game.current.Load() }

// withClient calls use with a client of the present process, or says how that has ended.
func (r request) withClient(use func(*rpc.Client) error) error {
	client, err := r.process().Connect(r.deadline)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	return use(client)
}

// status is zero for a game that does not answer.
func (r request) status(ctx context.Context) rpc.StatusResult {
	var status rpc.StatusResult
	_ = r.withClient(func(client *rpc.Client) error {
		status, _ = rpc.Call(ctx, client, rpc.Status{})
		return nil
	})
	return status
}

// look finds the moment that the game is at, whatever has become of it.
func (r request) look(ctx context.Context, withState bool) (history.Present, error) {
	ctx, end := progress.Begin(ctx, progress.Text("reading the game's state"))
	defer end()
	p := r.process()
	client, ended := p.Connect(r.deadline)
	if ended != nil {
		now, err := history.Look(ctx, p.Record, nil, withState)
		now.Failure = ended
		return now, err
	}
	defer func() { _ = client.Close() }()
	return history.Look(ctx, p.Record, client, withState)
}

// snapshotBefore returns the latest of the game's own snapshots that past passes by a tick, or nil.
func (r request) snapshotBefore(past journal.Journal, tick int64) *process.Snapshot {
	return process.Latest(r.game.files.Snapshots.OnTheWay(r.game.log.Spec, past), tick)
}

// replace puts a new process in the game's place, which has yet to replay target. The old one
// is killed, not asked to exit: what it saved on its way out, the new one would load.
func (r request) replace(
	ctx context.Context, spec process.Spec, target history.Moment, paused bool,
) (rpc.Relaunched, error) {
	ctx, end := progress.Begin(ctx, progress.Text("starting the game again"))
	defer end()
	old := r.process()
	if err := old.Retire(target.Past); err != nil {
		return rpc.Relaunched{}, err
	}
	thisTime := spec
	thisTime.Paused = paused
	snapshots := r.game.files.Snapshots
	onTheWay := snapshots.OnTheWay(spec, target.Past)
	snapshots.KeepOnly(onTheWay)
	started, err := process.Latest(onTheWay, target.Past.Tick).Start(ctx, thisTime, r.game.files, target.Past)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	r.game.current.Store(started)
	old.Discard()
	result := rpc.Relaunched{
		Reply:  rpc.Reply{Tick: max(target.Past.Tick, 1)},
		PID:    started.Record.PID,
		Socket: started.Record.Socket,
		Seed:   started.Seed(),
		Paused: paused,
	}
	defer r.dropLayer(r.game.log.Spec.Files.Start)
	return result, r.game.log.SetSpec(spec)
}

// replayTo replaces the process with a paused one that has replayed to a moment. The mark
// has the new state if the moment has one to compare it with.
func (r request) replayTo(
	ctx context.Context, spec process.Spec, target history.Moment,
) (rpc.Relaunched, catalog.MarkResult, error) {
	var mark catalog.MarkResult
	result, err := r.replace(ctx, spec, target, true)
	if err != nil || target.Past.Tick == 0 {
		return result, mark, err
	}
	ctx, end := progress.Begin(ctx, progress.Text("replaying"))
	defer end()
	err = r.withClient(func(client *rpc.Client) error {
		mark, err = playTo(ctx, client, target.Past.Tick, target.State != nil)
		return err
	})
	if err != nil && ctx.Err() != nil {
		// Left alive, the process would pass for a paused game. Its journal still leads to the target.
		r.process().Abandon()
	}
	if err != nil {
		failure := *rpc.AsError(err, rpc.KindNoGame)
		failure.Message = fmt.Sprintf("the replay to tick %d (pid %d) stopped: %s", result.Tick, result.PID, failure.Message)
		return result, mark, &failure
	}
	return result, mark, nil
}

// followReplay returns how far a new process is short of a tick, and shows its progress until end is called.
func followReplay(ctx context.Context, client *rpc.Client, tick int64) (ticks int64, end func(), err error) {
	status, err := rpc.Call(ctx, client, rpc.Status{})
	if err != nil {
		return 0, nil, err
	}
	ticks = tick - status.Tick
	_, end = progress.Begin(ctx, progress.Ticks{From: status.Tick, Count: ticks}.Follow(status.Socket))
	return ticks, end, nil
}

// playTo takes a new process to a tick. If the game panics on the way, there is a mark as well as an error.
func playTo(ctx context.Context, client *rpc.Client, tick int64, withState bool) (catalog.MarkResult, error) {
	ticks, end, err := followReplay(ctx, client, tick)
	if err != nil {
		return catalog.MarkResult{}, err
	}
	defer end()
	_, stopped := rpc.Call(ctx, client, rpc.Step{Ticks: ticks})
	if stopped != nil && rpc.AsError(stopped, rpc.KindNoGame).Kind != rpc.KindCrashed {
		return catalog.MarkResult{}, stopped
	}
	mark, err := rpc.Call(ctx, client, catalog.Mark{State: withState})
	if stopped != nil {
		return mark, stopped
	}
	return mark, err
}
