package session

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// How many times a script is played to verify it.
const (
	DefaultVerifyRuns = 3
	MinVerifyRuns     = 2
)

// Scope says which of a game's state is compared.
type Scope = diff.Scope

// Verification says how a script is verified.
type Verification struct {
	Scope
	Runs int
	// WithoutDraw adds a run in which Draw is called only when the script looks. The launch option
	// SkipDraw has no part in a verification.
	WithoutDraw bool
	// EveryTick compares every tick in full, where that is otherwise done only if it is cheap.
	EveryTick bool
	// Serial plays one run after another, and compares the whole state and the pixels of every tick.
	Serial bool
	// Against, if it is AgainstNative, has the game's browser build and its native one played once each.
	Against string
}

// otherRuns returns the runs that are compared with run 1.
func (v Verification) otherRuns() []diff.Run {
	var runs []diff.Run
	for number := 2; number <= v.Runs; number++ {
		runs = append(runs, diff.Run{Number: number})
	}
	if v.WithoutDraw {
		runs = append(runs, diff.Run{Number: v.Runs + 1, WithoutDraw: true})
	}
	return runs
}

// verifier is one verification, under way.
type verifier struct {
	Verification
	built Built
	steps *script.Script
	// scratch is a folder for traces.
	scratch    string
	comparison *diff.Comparison
	// reached is how far runs in lockstep have come. It is nil while none are under way.
	reached atomic.Pointer[lockstep.Progress]
}

// Verify plays a script in several fresh games, headless, paused and in sandboxes, and
// compares their state and pictures. If they differ, the error says where.
func (b Built) Verify(ctx context.Context, steps *script.Script, v Verification) (Verified, error) {
	if v.Runs < MinVerifyRuns {
		return Verified{}, rpc.Errorf(rpc.KindUsage, "runs must be at least %d, not %d", MinVerifyRuns, v.Runs)
	}
	if err := v.checkAgainst(); err != nil {
		return Verified{}, err
	}
	if v.Against != "" {
		return b.verifyAgainstNative(ctx, steps, v)
	}
	v.Ignore = slices.Concat(v.Ignore, b.config.Ignore)
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return Verified{}, rpc.AsError(err, rpc.KindIO)
	}
	defer remove()
	job := &verifier{Verification: v, built: b.forComparing(scratch), steps: steps, scratch: scratch}
	ctx, end := progress.BeginSummary(ctx, job.describe)
	defer end()
	if !v.Serial {
		result, err := job.verify(ctx, job.sideBySide)
		var apart *mustPlayApart
		if !errors.As(err, &apart) {
			return result, err
		}
		b.say(apart.Error())
	}
	return job.verify(ctx, job.oneByOne)
}

// verify compares the runs in one of the two ways, and adds to the result what the comparison has left out.
func (v *verifier) verify(ctx context.Context, compare func(context.Context) (Verified, error)) (Verified, error) {
	var err error
	if v.comparison, err = diff.NewComparison(v.Scope); err != nil {
		return Verified{}, err
	}
	result, err := compare(ctx)
	if err != nil {
		return Verified{}, err
	}
	if err := v.comparison.CheckScope(); err != nil {
		return Verified{}, rpc.AsError(err, rpc.KindNotFound)
	}
	result.Runs = v.Runs
	result.SkipDraw = v.WithoutDraw
	result.Uncompared = append(result.Uncompared, v.comparison.Uncompared()...)
	result.Noted = v.comparison.Noted()
	return result, nil
}

// describe is a progress.Describer for runs in lockstep.
func (v *verifier) describe(context.Context) string {
	reached := v.reached.Load()
	if reached == nil {
		return ""
	}
	return reached.String()
}

// builtFor returns the game for a run, with the name of its trace file.
func (v *verifier) builtFor(run diff.Run, trace string) Built {
	b := v.built
	b.SkipDraw = run.WithoutDraw
	b.trace = filepath.Join(v.scratch, trace)
	return b
}

// withAdvice adds to a difference what it may trace to, by the statuses of run 1 and of the run that differs.
func withAdvice(err error, run diff.Run, first, other rpc.StatusResult) error {
	failure := *rpc.AsError(err, rpc.KindIO)
	switch {
	case failure.Kind != rpc.KindExpectation:
	case run.WithoutDraw:
		failure.Message += "\n" + diff.DrawAdvice
	default:
		failure.Message += "\n" + diff.Advice(first, other)
	}
	return &failure
}

// Verify is [Built.Verify] for the game's own input so far, on the program that it is
// running. The game itself is left as it is.
func (s *Session) Verify(ctx context.Context, v Verification) (Verified, error) {
	recording, err := s.Recording(ctx)
	if err != nil {
		return Verified{}, err
	}
	spec := recording.Spec
	if err := spec.Program.CheckUnchanged(); err != nil {
		return Verified{}, err
	}
	steps, err := scriptOf(recording, 1)
	if err != nil {
		return Verified{}, err
	}
	options := Options{Options: spec.Options, Calls: s.calls, PrivateHome: spec.PrivateHome, Timeout: spec.Timeout}
	options.project = spec.Project
	if options.config, err = s.config(); err != nil {
		return Verified{}, err
	}
	built := newBuilt(options, spec.Program)
	built.home = process.Home{From: spec.Home.From}
	built.files = spec.Files
	built.Desktop = recording.Desktop()
	return built.Verify(ctx, steps, v)
}
