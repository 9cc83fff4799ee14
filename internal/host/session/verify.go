package session

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// How many times a script is played to verify it.
const (
	DefaultVerifyRuns = 3
	MinVerifyRuns     = 2
)

// Verified is the result of runs that all agreed.
type Verified struct {
	rpc.Reply
	Runs  int   `json:"runs"`
	Ticks int64 `json:"ticks"`
	// Uncompared names what was to be left out and, by kind, what could not be read.
	Uncompared []string `json:"uncompared,omitempty"`
	// Noted has the first few paths at which a library's internals differ, which is no failure.
	Noted []string `json:"noted,omitempty"`
}

// Scope says which of a game's state is compared.
type Scope = diff.Scope

// String returns the result for people.
func (v Verified) String() string {
	if len(v.Noted) > 0 {
		return fmt.Sprintf("OK: %d runs showed no difference in the game's own state or pixels on any of %s; %s",
			v.Runs, words.Count(v.Ticks, "tick"), statetree.Caveats(v.Noted, v.Uncompared))
	}
	if len(v.Uncompared) > 0 {
		return fmt.Sprintf("OK: %d runs showed no difference on any of %s; %s",
			v.Runs, words.Count(v.Ticks, "tick"), statetree.NotCompared(v.Uncompared))
	}
	return fmt.Sprintf("OK: %d runs had the same state and pixels on each of %s", v.Runs, words.Count(v.Ticks, "tick"))
}

// Verify plays a script in several fresh games, headless, paused and in sandboxes, and
// compares their state and pictures after every tick. If they differ, the error says where.
func (b Built) Verify(ctx context.Context, steps *script.Script, runs int, scope Scope) (Verified, error) {
	if runs < MinVerifyRuns {
		return Verified{}, rpc.Errorf(rpc.KindUsage, "runs must be at least %d, not %d", MinVerifyRuns, runs)
	}
	scope.Ignore = slices.Concat(scope.Ignore, b.config.Ignore)
	comparison, err := diff.NewComparison(scope)
	if err != nil {
		return Verified{}, err
	}
	scratch, remove, err := rundir.Scratch()
	if err != nil {
		return Verified{}, rpc.AsError(err, rpc.KindIO)
	}
	defer remove()
	b.Headed = false
	b.Realtime = false
	b.Isolated = true
	if b.PrivateHome {
		// Every run must find its home at one path, as the game's state may hold that path.
		b.PrivateHome = false
		b.home.Dir = filepath.Join(scratch, "home")
	}

	first, err := b.playTraced(ctx, steps, filepath.Join(scratch, "first"))
	if err != nil {
		return Verified{}, err
	}
	result := Verified{Reply: first.outcome.Reply, Runs: runs}
	for run := 2; run <= runs; run++ {
		other, err := b.playTraced(ctx, steps, filepath.Join(scratch, "other"))
		if err != nil {
			return Verified{}, err
		}
		// A step that fails in one run is most likely explained by where the runs differ.
		result.Ticks, err = comparison.Traces(first.trace, other.trace, run)
		if err != nil {
			return Verified{}, withAdvice(err, first, other)
		}
		if first.failure != nil {
			return Verified{}, first.failure
		}
		if other.failure != nil {
			return Verified{}, other.failure
		}
	}
	if err := comparison.CheckScope(); err != nil {
		return Verified{}, rpc.AsError(err, rpc.KindNotFound)
	}
	result.Uncompared = comparison.Uncompared()
	result.Noted = comparison.Noted()
	return result, nil
}

// tracedRun is one run of a script that is being verified.
type tracedRun struct {
	trace   string
	outcome script.Outcome
	// failure is the error of the step that failed, if one did.
	failure error
	// status is the game's at the end of the run, or zero if the game had ended.
	status rpc.StatusResult
}

// withAdvice adds to a difference between two runs what it may trace to.
func withAdvice(err error, first, other tracedRun) error {
	failure := *rpc.AsError(err, rpc.KindIO)
	if failure.Kind == rpc.KindExpectation {
		failure.Message += "\n" + diff.Advice(first.status, other.status)
	}
	return &failure
}

func (b Built) playTraced(ctx context.Context, steps *script.Script, trace string) (tracedRun, error) {
	// A game appends to its trace, which may have an earlier run's.
	if err := os.WriteFile(trace, nil, 0o600); err != nil {
		return tracedRun{}, rpc.AsError(err, rpc.KindIO)
	}
	b.trace = trace
	game, err := b.Launch(ctx)
	if err != nil {
		return tracedRun{}, err
	}
	defer game.Close()
	run := tracedRun{trace: trace}
	run.outcome, run.failure = game.Play(ctx, steps, nil)
	run.status, _ = Call(ctx, game, rpc.Status{})
	if ctx.Err() != nil {
		return tracedRun{}, rpc.Errorf(rpc.KindInterrupted, "interrupted")
	}
	return run, nil
}

// Verify is [Built.Verify] for the game's own input so far, on the program that it is
// running. The game itself is left as it is.
func (s *Session) Verify(ctx context.Context, runs int, scope Scope) (Verified, error) {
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
	return built.Verify(ctx, steps, runs, scope)
}
