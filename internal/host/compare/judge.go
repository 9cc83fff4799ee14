package compare

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// plays has a run as each build has played it alone.
type plays [2]*session.Played

// playBoth plays a run in each build alone, up to so many relaunches. A build that does not start has an error instead.
func playBoth(ctx context.Context, r *run, relaunches int) (both plays, errs [2]error) {
	eachSide(func(side int) { both[side], errs[side] = r.builds[side].PlayInput(ctx, r.steps, relaunches) })
	return both, errs
}

func (p plays) haveFinished(tick int64) bool { return tick <= min(p[base].LastTick, p[head].LastTick) }

func (p plays) close() {
	for _, played := range p {
		if played != nil {
			played.Close()
		}
	}
}

// eachSide calls work for the base and the head at once.
func eachSide(work func(side int)) {
	var both sync.WaitGroup
	both.Go(func() { work(base) })
	work(head)
	both.Wait()
}

// judge compares a run, and fills it in.
func (j *job) judge(ctx context.Context, r *run) {
	folder := j.folders.For(j.Report, r.Name)
	err := j.playInLockstep(ctx, r)
	if err == nil && r.lacksSomethingInBase() {
		err = j.retryAsInput(ctx, r)
	}
	if err == nil && r.Outcome == report.Same {
		return
	}
	both, launchErrs := playBoth(ctx, r, session.ToTheEnd)
	defer both.close()
	switch {
	case launchErrs[base] != nil:
		r.giveUp("the base does not start: ", launchErrs[base])
	case launchErrs[head] != nil:
		r.Outcome = report.NewCrash
		r.Difference = &report.Difference{Crash: rpc.AsError(launchErrs[head], rpc.KindNoGame)}
		r.Difference.Endings.Head = firstLine(r.Difference.Crash.Message)
	case err != nil:
		r.giveUp("", err)
	default:
		r.noteEndings(both)
		j.explain(ctx, r, both, folder)
	}
}

// playInLockstep gives a run its outcome and its difference, as far as the lockstep shows them.
func (j *job) playInLockstep(ctx context.Context, r *run) error {
	compared, err := session.CompareBuilds(ctx, r.builds, r.steps, j.comparison())
	if err != nil {
		return err
	}
	r.compared = compared
	r.Outcome = report.Differs
	if d := compared.Difference; d != nil {
		r.Ticks = compared.Frame - 1
		r.Difference = &report.Difference{Tick: d.Tick, Earliest: d.Earliest, SoundDiffers: d.Sound}
		for _, change := range withoutGenerators(d.Changes) {
			values := report.Sides[json.RawMessage]{Base: change.Was, Head: change.Now}
			r.Difference.Values = append(r.Difference.Values, report.ValueChange{Path: change.Path, Sides: values})
		}
		return nil
	}
	r.Ticks = compared.Ticks
	r.StateTicks = compared.StateTicks
	failures := compared.Failures
	if !endAlike(failures[base], failures[head]) {
		r.compared.Frame = compared.Ticks + 1
		r.Difference = &report.Difference{Tick: cmp.Or(failures[head], failures[base]).Tick}
		r.Difference.Tick = cmp.Or(r.Difference.Tick, r.compared.Frame)
		return nil
	}
	r.Outcome = report.Same
	r.Difference = nil
	if failure := failures[head]; failure != nil && failure.Kind != rpc.KindExited {
		r.note("both builds stop early: %s", firstLine(failure.Message))
	}
	if len(compared.Unconfirmed) > 0 {
		r.note("hashes differed in passing at tick %d, and not in a replay; try --every-tick", compared.Unconfirmed[0])
	}
	return nil
}

// lacksSomethingInBase reports whether the builds have parted only because the script names something
// that the base lacks, such as a renamed field.
func (r *run) lacksSomethingInBase() bool {
	d := r.compared.Difference
	failure := r.compared.Failures[base]
	isOnlyStopped := d == nil || d.Parting != nil && d.Parting.Stopped.Number == base+1
	return r.Outcome != report.Same && isOnlyStopped && failure != nil && failure.Kind == rpc.KindNotFound
}

// retryAsInput compares the input that a script gives the head, in place of the script. It leaves a
// script with a relaunch as it is, since the input is only that of the last process.
func (j *job) retryAsInput(ctx context.Context, r *run) error {
	played, err := r.builds[head].PlayInput(ctx, r.steps, session.ToTheEnd)
	if err != nil {
		return err
	}
	defer played.Close()
	if played.Relaunches > 0 {
		return nil
	}
	if r.steps, err = played.Input(ctx); err != nil {
		return err
	}
	reason := firstLine(r.compared.Failures[base].Message)
	r.note("the base was given this build's input, as it cannot play the script: %s", reason)
	return j.playInLockstep(ctx, r)
}

// noteEndings says how the script has failed in each build, and whether that is a new crash.
func (r *run) noteEndings(both plays) {
	baseFailure := both[base].Failure
	headFailure := both[head].Failure
	r.Difference.Endings = report.Sides[string]{Base: endingText(baseFailure), Head: endingText(headFailure)}
	if headFailure != nil && explore.IsFault(headFailure) && !endAlike(baseFailure, headFailure) {
		r.Outcome = report.NewCrash
		r.Difference.Crash = headFailure
	}
}

func endingText(failure *rpc.Error) string {
	if failure == nil {
		return ""
	}
	return firstLine(failure.Message)
}

// endAlike reports whether two scripts have both ended well, or failed in the same way.
// Lines move with any change, so they do not count.
func endAlike(a, b *rpc.Error) bool {
	if a == nil || b == nil {
		return a == b
	}
	if a.Kind != b.Kind || explore.IsFault(a) != explore.IsFault(b) {
		return false
	}
	// A function may have been renamed or split, and a stall's stack is only a sample.
	isOneEvent := a.Cause != nil && b.Cause != nil && a.Cause.Message == b.Cause.Message && a.Tick == b.Tick
	return isOneEvent || a.Kind == rpc.KindStalled || faultingFunction(a) == faultingFunction(b)
}

func faultingFunction(failure *rpc.Error) string {
	if frames := session.GameFrames(stackOf(failure)); len(frames) > 0 {
		return frames[0].Function
	}
	return ""
}

func stackOf(failure *rpc.Error) string {
	if failure.Cause != nil && failure.Cause.Stack != "" {
		return failure.Cause.Stack
	}
	return failure.Stack
}

// explain adds to a difference what replays of both builds can tell.
func (j *job) explain(ctx context.Context, r *run, both plays, folder string) {
	// Replays are of a script's last process, and the difference may be in an earlier one.
	if max(both[base].Relaunches, both[head].Relaunches) > r.compared.Relaunches {
		var errs [2]error
		both, errs = playBoth(ctx, r, r.compared.Relaunches)
		defer both.close()
		if err := cmp.Or(errs[base], errs[head]); err != nil {
			r.noteIfFailed("its pictures are missing", err)
			return
		}
	}
	r.noteIfFailed("its recording is missing", saveRecording(ctx, r.Difference, both[head], folder))
	r.noteIfFailed("its pictures are missing", j.look(ctx, r, both, folder))
	r.noteIfFailed("the line is not known", j.findWriter(ctx, r.Difference, both))
	if r.compared.StreamTick != 0 {
		r.noteIfFailed("the random stream has moved, at a call that is not known", j.checkStream(ctx, r, both))
	}
}

func saveRecording(ctx context.Context, d *report.Difference, played *session.Played, folder string) error {
	recording, err := played.Recording(ctx)
	if err != nil {
		return err
	}
	path := filepath.Join(folder, "recording.json")
	if _, err := recording.Save(path, 1); err != nil {
		return err
	}
	d.Recording = path
	return nil
}

func (r *run) giveUp(reason string, err error) {
	r.Outcome = report.NotCompared
	r.Difference = nil
	r.note("%s%s", reason, firstLine(rpc.AsError(err, rpc.KindIO).Message))
}

func (r *run) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *run) noteIfFailed(consequence string, err error) {
	if err != nil {
		r.note("%s: %s", consequence, firstLine(rpc.AsError(err, rpc.KindIO).Message))
	}
}
