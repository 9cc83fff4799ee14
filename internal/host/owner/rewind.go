package owner

import (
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

func (r request) rewind(ctx context.Context, p rpc.Rewind) (rpc.Relaunched, error) {
	// Other code would go another way, and the game would be blamed for not repeating.
	if err := r.game.log.Spec.Program.CheckUnchanged(); err != nil {
		return rpc.Relaunched{}, err
	}
	comparison, err := diff.NewComparison(diff.Scope{Ignore: p.Ignore, Only: p.Only})
	if err != nil {
		return rpc.Relaunched{}, err
	}
	r.former = r.status(ctx)
	if tick, isTick := catalog.ParseInteger([]byte(strings.TrimSpace(p.To))); isTick {
		return r.rewindToTick(ctx, tick, !p.Unchecked, comparison)
	}
	checkpoint, err := r.findCheckpoint(p.To)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	spec := r.game.log.Spec
	spec.Seed = checkpoint.Seed
	spec.NoSeed = checkpoint.Seed == nil
	spec.Home = checkpoint.Home
	spec.Files = r.filesFrom(checkpoint.Layer)
	if p.Unchecked {
		checkpoint.State = nil
	}
	return r.goBack(ctx, spec, checkpoint.Moment, comparison)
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
	result, mark, err := r.replayTo(ctx, spec, target)
	switch {
	case err != nil:
		return result, err
	case len(mark.Failures) > 0:
		return result, r.mismatch(ctx, result, "not all of its input could be repeated", mark.Failures)
	case target.State == nil:
		return result, nil
	}
	return r.checkStates(ctx, comparison, result, "its state is not what it was", target.State, mark.State)
}

// rewindToTick has no state on record for the tick. Keeping every tick's state would
// slow every game down, so the check is a second replay, to the present.
func (r request) rewindToTick(
	ctx context.Context, tick int64, check bool, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	now, err := r.look(ctx, check)
	if err != nil {
		return rpc.Relaunched{}, err
	}
	if tick < 1 || tick > now.Past.Tick {
		return rpc.Relaunched{}, rpc.Errorf(rpc.KindRefused,
			"cannot rewind to tick %d: the game has run ticks 1 to %d", tick, now.Past.Tick)
	}
	spec := r.game.log.Spec
	target := history.MomentAt(now.Past, tick)
	switch {
	case !check:
	case now.State == nil:
		// With no state left to compare with, two replays must at least agree.
		target.State, _ = r.stateAfterReplay(ctx, target.Past)
	case tick == now.Past.Tick:
		target.State = now.State
	default:
		return r.goBackAndCheckPresent(ctx, target, now.Moment, comparison)
	}
	return r.goBack(ctx, spec, target, comparison)
}

// goBackAndCheckPresent goes back to target, and checks that a replay to the present gives the present's state.
func (r request) goBackAndCheckPresent(
	ctx context.Context, target, present history.Moment, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	replayed, replayErr := r.stateAfterReplay(ctx, present.Past)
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
// game is ended first, as it may hold a port or a lock.
func (r request) stateAfterReplay(ctx context.Context, past journal.Journal) ([]byte, error) {
	if err := r.process().Retire(past); err != nil {
		return nil, err
	}
	ctx, end := progress.Begin(ctx, progress.Text("checking that the run repeats"))
	defer end()
	var state []byte
	run := history.Run{Spec: r.game.log.Spec, Past: past}
	err := run.InHiddenProcess(ctx, r.deadline, func(replay *rpc.Client) error {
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
