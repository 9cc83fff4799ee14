package owner

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// checkpoint names the present moment, if it is given a name, and lists the checkpoints.
func (r request) checkpoint(ctx context.Context, p rpc.Checkpoint) (rpc.CheckpointResult, error) {
	if p.Name != "" {
		r.takeSnapshot(ctx, p.Name)
	}
	now, err := r.look(ctx, p.Name != "")
	if err != nil {
		return rpc.CheckpointResult{}, err
	}
	if p.Name != "" {
		if now.Failure != nil {
			return rpc.CheckpointResult{}, now.Failure
		}
		if err := r.game.log.AddCheckpoint(p.Name, now.Moment); err != nil {
			return rpc.CheckpointResult{}, err
		}
	}
	result := rpc.CheckpointResult{Reply: rpc.Reply{Tick: now.Past.Tick}, Checkpoints: []rpc.Moment{}}
	for _, c := range r.game.log.Checkpoints {
		result.Checkpoints = append(result.Checkpoints, rpc.Moment{Name: c.Name, Tick: c.Past.Tick})
	}
	return result, nil
}

// takeSnapshot replaces a checkpoint's snapshot. A game that cannot take one is replayed to its checkpoint instead.
func (r request) takeSnapshot(ctx context.Context, checkpoint string) {
	status := r.status(ctx)
	if status.Snapshots == nil || status.Problem != "" {
		return
	}
	r.game.files.Snapshots.DropCheckpoint(checkpoint)
	_ = r.withClient(func(client *rpc.Client) error {
		_, err := rpc.Call(ctx, client, catalog.Snapshot{Checkpoint: checkpoint})
		return err
	})
}

func (r request) rewind(ctx context.Context, p rpc.Rewind) (rpc.Relaunched, error) {
	c, err := r.beginRewind(ctx, p)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if p.Until != "" {
		return r.rewindUntil(ctx, p.Until, c)
	}
	tick, isTick := catalog.ParseInteger([]byte(strings.TrimSpace(p.To)))
	if !isTick {
		return r.rewindToCheckpoint(ctx, p.To, c)
	}
	now, err := r.look(ctx, false)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if tick < 1 || tick > now.Past.Tick {
		return rpc.Relaunched{}, rpc.Errorf(rpc.KindRefused,
			"cannot rewind to tick %d: the game has run ticks 1 to %d", tick, now.Past.Tick)
	}
	return r.rewindToTick(ctx, now, tick, c)
}

func (r request) stepBack(ctx context.Context, ticks int64) (rpc.Ack, error) {
	c, err := r.beginRewind(ctx, rpc.Rewind{Ignore: r.game.log.Spec.Ignore})
	if err != nil {
		return rpc.Ack{}, err
	}
	now, err := r.look(ctx, false)
	if err != nil {
		return rpc.Ack{}, err
	}
	if ticks >= now.Past.Tick {
		return rpc.Ack{}, rpc.Errorf(rpc.KindRefused,
			"cannot step back %s: the game has run ticks 1 to %d", words.Count(ticks, "tick"), now.Past.Tick)
	}
	result, err := r.rewindToTick(ctx, now, now.Past.Tick-ticks, c)
	return rpc.Ack{Reply: result.Reply, Success: true}, err
}

// beginRewind refuses what no rewind can do, and returns how this one is to be checked.
func (r *request) beginRewind(ctx context.Context, p rpc.Rewind) (check, error) {
	// Other code would go another way, and the game would be blamed for not repeating.
	if err := r.game.log.Spec.Program.CheckUnchanged(); err != nil {
		return check{}, err
	}
	r.former = r.status(ctx)
	c, err := newCheck(p, r.game.log.Spec.Ignore)
	c.takesSnapshots = r.former.Snapshots != nil && r.former.Snapshots.Obstacle == ""
	return c, err
}

func (r request) rewindToCheckpoint(ctx context.Context, name string, c check) (rpc.Relaunched, error) {
	checkpoint, err := r.findCheckpoint(name)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	spec := r.game.log.Spec
	spec.Seed = checkpoint.Seed
	spec.NoSeed = checkpoint.Seed == nil
	spec.Home = checkpoint.Home
	spec.Files = r.filesFrom(checkpoint.Layer)
	// The game may have been built again since.
	result, mark, err := r.replayInput(ctx, spec, history.Moment{Past: checkpoint.Past.WithoutHashes()})
	if err != nil || !c.wanted || checkpoint.State == nil {
		return result, err
	}
	if c.fitsHashes && mark.HashTick == checkpoint.Past.Tick {
		// A snapshot of that very tick has passed its check, which is far quicker than reading a large state.
		return checkedByHash(result, mark.HashTick), nil
	}
	now, err := r.look(ctx, true)
	if err = cmp.Or(err, now.Failure); err != nil {
		return result, err
	}
	return r.checkStates(ctx, c.comparison, result, "its state is not what it was", checkpoint.State, now.State)
}

func (r request) findCheckpoint(name string) (history.Checkpoint, error) {
	var names []string
	for _, c := range r.game.log.Checkpoints {
		if c.Name == name {
			return c, nil
		}
		names = append(names, c.Name)
	}
	hint := words.DidYouMeanOrChoices(name, names)
	if len(names) == 0 {
		hint = `; make one with "ebipilot checkpoint NAME", or give a tick`
	}
	return history.Checkpoint{}, rpc.Errorf(rpc.KindNotFound, "there is no checkpoint %q%s", name, hint)
}

// goBack replaces the game with one at a moment, and checks its state if the moment has one.
func (r request) goBack(
	ctx context.Context, spec process.Spec, target history.Moment, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	result, mark, err := r.replayInput(ctx, spec, target)
	if err != nil || target.State == nil {
		return result, err
	}
	return r.checkStates(ctx, comparison, result, "its state is not what it was", target.State, mark.State)
}

// replayInput is replayTo for a rewind, which fails unless all of the input could be repeated.
func (r request) replayInput(
	ctx context.Context, spec process.Spec, target history.Moment,
) (rpc.Relaunched, catalog.MarkResult, error) {
	// A game that has gone back once is likely to again.
	spec.GoesBack = true
	result, mark, err := r.replayTo(ctx, spec, target)
	if err == nil && len(mark.Failures) > 0 {
		err = r.mismatch(ctx, result, "not all of its input could be repeated", mark.Failures)
	}
	return result, mark, err
}

// rewindToTick reads the present's state if the check may need it, and goes back.
func (r request) rewindToTick(ctx context.Context, now history.Present, tick int64, c check) (rpc.Relaunched, error) {
	target := history.MomentAt(now.Past, tick).Past
	from := r.snapshotTick(target)
	// A large state takes longer to read than a snapshot to restore, and is needed only if the hash differs.
	if way := c.methodFor(now.Past, target, from); way == byPresent || way == byHash && from == 0 {
		var err error
		if now, err = r.look(ctx, true); err != nil {
			return rpc.Relaunched{}, err
		}
	}
	return r.rewindFrom(ctx, now.Moment, tick, c)
}

// snapshotTick returns the tick of the snapshot that a replay of past would start from, or 0.
func (r request) snapshotTick(past journal.Journal) int64 {
	if from := r.snapshotBefore(past, past.Tick); from != nil {
		return from.Tick
	}
	return 0
}

// rewindFrom goes back to one of the ticks that led to the present.
func (r request) rewindFrom(ctx context.Context, present history.Moment, tick int64, c check) (rpc.Relaunched, error) {
	target := history.MomentAt(present.Past, tick)
	way := c.methodFor(present.Past, target.Past, r.snapshotTick(target.Past))
	switch {
	case way == notAtAll:
	case way == byHash || way == byLaterHash:
		return r.goBackAndCheckHash(ctx, target, present, way, c.comparison)
	case way == byTwoReplays || present.State == nil:
		return r.goBackTwice(ctx, target, c.comparison)
	case tick == present.Past.Tick:
		target.State = present.State
	default:
		return r.goBackAndCheckPresent(ctx, target, present, c.comparison)
	}
	return r.goBack(ctx, r.game.log.Spec, target, c.comparison)
}

// goBackAndCheckPresent goes back to target, and checks that a replay to the present gives the present's state.
func (r request) goBackAndCheckPresent(
	ctx context.Context, target, present history.Moment, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	replayed, replayErr := r.stateAfterReplay(ctx, present.Past, target.Past.Tick)
	result, err := r.goBack(ctx, r.game.log.Spec, target, comparison)
	if err != nil {
		return result, err
	}
	doubt := fmt.Sprintf("its state may not be what it was, as a replay to tick %d", present.Past.Tick)
	if replayed == nil {
		why := rpc.AsError(replayErr, rpc.KindNoGame).Message
		return result, r.mismatch(ctx, result, doubt+" stopped", []string{why})
	}
	return r.checkStates(ctx, comparison, result, doubt+" differs", present.State, replayed)
}

// stateAfterReplay plays past in a hidden process, and returns its state if it has one. The
// game is ended first, as it may hold a port or a lock. No snapshot after the tick latest is used.
func (r request) stateAfterReplay(ctx context.Context, past journal.Journal, latest int64) ([]byte, error) {
	if err := r.process().Retire(past); err != nil {
		return nil, err
	}
	ctx, end := progress.Begin(ctx, progress.Text("checking that the run repeats"))
	defer end()
	var state []byte
	run := history.Run{Spec: r.game.log.Spec, Past: past}
	err := run.InHiddenProcess(ctx, r.deadline, r.snapshotBefore(past, latest), func(replay *rpc.Client) error {
		mark, err := playTo(ctx, replay, past.Tick, true)
		state = mark.State
		return err
	})
	return state, err
}

// compareStates returns the changes between two states, and tells result what else the comparison found.
func compareStates(comparison *diff.Comparison, result *rpc.Relaunched, was, now []byte) ([]rpc.Change, error) {
	changes := comparison.States(was, now)
	result.Checked = true
	result.Uncompared = comparison.Uncompared()
	result.Noted = comparison.Noted()
	if err := comparison.CheckScope(); err != nil {
		return nil, rpc.Errorf(rpc.KindNotFound, "the game is at tick %d (pid %d), but %v", result.Tick, result.PID, err)
	}
	return changes, nil
}

// checkStates is compareStates for a rewind, which fails if there is a change.
func (r request) checkStates(
	ctx context.Context, comparison *diff.Comparison, result rpc.Relaunched, problem string, was, now []byte,
) (rpc.Relaunched, error) {
	changes, err := compareStates(comparison, &result, was, now)
	if len(changes) == 0 {
		return result, err
	}
	var lines []string
	for _, change := range changes {
		lines = append(lines, change.String())
	}
	return result, r.mismatch(ctx, result, problem, lines)
}

func (r request) mismatch(ctx context.Context, result rpc.Relaunched, problem string, lines []string) error {
	advice := diff.Advice(r.former, r.status(ctx))
	e := rpc.Errorf(rpc.KindExpectation, "the game is back at tick %d (pid %d), but %s:\n  %s\n%s",
		result.Tick, result.PID, problem, strings.Join(lines, "\n  "), advice)
	e.Tick = result.Tick
	return e
}
