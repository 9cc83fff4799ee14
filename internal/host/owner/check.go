package owner

import (
	"context"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// check is how a rewind is to compare the state afterwards.
type check struct {
	wanted     bool
	comparison *diff.Comparison
	// fitsHashes is true if the journal's hashes cover the same paths as comparison.
	fitsHashes bool
	// takesSnapshots is true if a replay will leave a snapshot near its end.
	takesSnapshots bool
}

// newCheck returns the check that a rewind asks for, in a game whose hashes leave out some paths.
func newCheck(p rpc.Rewind, unhashed []string) (check, error) {
	comparison, err := diff.NewComparison(diff.Scope{Ignore: p.Ignore, Only: p.Only})
	return check{
		wanted:     !p.Unchecked,
		comparison: comparison,
		fitsHashes: len(p.Only) == 0 && slices.Equal(p.Ignore, unhashed),
	}, err
}

// method is a way to check a rewind to a tick, for which no whole state is on record. Keeping
// every tick's state would slow every game down.
type method int

const (
	// notAtAll is for an unchecked rewind.
	notAtAll method = iota
	// byHash compares the journal's last hash on the way, and so needs no second replay.
	byHash
	// byLaterHash compares the next hash after the target, which a copy of the rewound game plays on to.
	byLaterHash
	// byPresent compares the present's state with that of a replay to the present.
	byPresent
	// byTwoReplays compares two replays to the target.
	byTwoReplays
)

// methodFor chooses how to check a rewind from the end of past to the end of target. from is the
// tick of the snapshot to start from, which has a hash of its own, or 0.
func (c check) methodFor(past, target journal.Journal, from int64) method {
	isEarly := 2*target.Tick <= past.Tick
	switch {
	case !c.wanted:
		return notAtAll
	case target.Tick == past.Tick:
		return byPresent
	case c.fitsHashes && 2*max(target.LastHashTick(), from) >= target.Tick:
		return byHash
	case c.fitsHashes && c.takesSnapshots && past.HashTickAfter(target.Tick) > 0:
		return byLaterHash
	case isEarly && past.LastHashTick() > 0:
		// A run with a hash is slow to replay.
		return byTwoReplays
	}
	return byPresent
}

// goBackAndCheckHash goes back to target with one replay. A hash names no path, so whole states
// have to explain one that differs. The present has a State if the game could give it.
func (r request) goBackAndCheckHash(
	ctx context.Context, target, present history.Moment, way method, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	snapshots := r.game.files.Snapshots
	earlier := snapshots.OnTheWay(r.game.log.Spec, target.Past)
	result, mark, err := r.replayInput(ctx, r.game.log.Spec, target)
	if err != nil {
		return result, err
	}
	if way == byLaterHash {
		mark = r.playOnToHash(ctx, present.Past, target.Past.Tick)
	}
	if mark.HashTick > 0 && !mark.HashDiffers {
		return checkedByHash(result, mark.HashTick), nil
	}
	// What this replay has taken on its way would hide where it went wrong.
	snapshots.KeepOnly(earlier)
	if present.State != nil {
		return r.goBackAndCheckPresent(ctx, target, present, comparison)
	}
	result, err = r.goBackTwice(ctx, target, comparison)
	if err != nil || !mark.HashDiffers {
		return result, err
	}
	problem := fmt.Sprintf("its state at tick %d was not what it had been", mark.HashTick)
	return result, r.mismatch(ctx, result, problem, []string{"two replays agree with each other, so no path can be named"})
}

// playOnToHash has a hidden copy of the rewound game play on from a tick to the next hash of past.
// The mark is zero if it does not get there.
func (r request) playOnToHash(ctx context.Context, past journal.Journal, tick int64) catalog.MarkResult {
	ctx, end := progress.Begin(ctx, progress.Text("checking that the run repeats"))
	defer end()
	hashTick := past.HashTickAfter(tick)
	run := history.Run{Spec: r.game.log.Spec, Past: past.Before(hashTick + 1)}
	run.Past.Tick = hashTick
	run.Spec.Home.InUse = true
	var mark catalog.MarkResult
	_ = run.InHiddenProcess(ctx, r.deadline, r.snapshotBefore(past, tick), func(replay *rpc.Client) (err error) {
		mark, err = playTo(ctx, replay, hashTick, false)
		return err
	})
	if mark.HashTick != hashTick {
		return catalog.MarkResult{}
	}
	return mark
}

func checkedByHash(result rpc.Relaunched, tick int64) rpc.Relaunched {
	result.Checked = true
	result.HashTick = tick
	return result
}

// goBackTwice goes back to target, and checks that two replays at least agree.
func (r request) goBackTwice(
	ctx context.Context, target history.Moment, comparison *diff.Comparison,
) (rpc.Relaunched, error) {
	target.State, _ = r.stateAfterReplay(ctx, target.Past, target.Past.Tick)
	return r.goBack(ctx, r.game.log.Spec, target, comparison)
}
