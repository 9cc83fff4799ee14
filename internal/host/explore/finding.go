package explore

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	// shrinkStallTimeout is how long a tick may take while a stall is shrunk, unless the game has slow ticks.
	// Every candidate that reproduces the stall waits that long.
	shrinkStallTimeout = quickTimeout / 5
	// drawnTailTicks is for how many of its last ticks a plan gets Draw, if its finding may lie in Draw.
	drawnTailTicks = slackTicks + segmentTicks
	// unrepeatedSuffix ends the name of a script that is not confirmed, so that "ebipilot test" does not find it.
	unrepeatedSuffix = ".unrepeated.json"
)

// Finding is one cause of failure, or the goal.
type Finding struct {
	Kind     Kind
	Headline string
	// Times counts the runs that met it.
	Times int
	// Seconds is how long the search had run when it first met it.
	Seconds float64

	Cause cause
	Plan  plan
	// Shrunk is set once no more is to be done to the plan.
	Shrunk bool
	// Repeats is set if the script has ended in the same way in a fresh game.
	Repeats bool
	// Script is the path of the finding's script, once that is written.
	Script string
	// Folder is the path for the game's stack and last frames, which are written if the script repeats.
	Folder string
	// OnlyWithoutDraw is set if the plan ends in this way while Draw is skipped, and not if it is called.
	OnlyWithoutDraw bool

	// skipped is set if the search had by itself skipped some Draws of the plan.
	skipped bool
}

// Inputs returns how many inputs the script gives after those of Options.From.
func (f Finding) Inputs() int { return len(f.Plan.Actions) }

// Ticks returns how many ticks those inputs take.
func (f Finding) Ticks() int64 { return f.Plan.Ticks }

// finishAll finishes the findings that are not yet shrunk, Jobs at a time. The search must be over.
func (e *explorer) finishAll(ctx context.Context) error {
	var unfinished []*Finding
	for _, f := range e.findings {
		if !f.Shrunk {
			unfinished = append(unfinished, f)
		}
	}
	e.shrinking.Store(int64(len(unfinished)))

	var workers errgroup.Group
	workers.SetLimit(e.Jobs)
	for _, f := range unfinished {
		workers.Go(func() error {
			defer e.shrinking.Add(-1)
			if err := e.finish(ctx, f); err != nil {
				return err
			}
			f.OnlyWithoutDraw = e.needsSkipping(ctx, f)
			return nil
		})
	}
	return workers.Wait()
}

// finish shrinks a finding until ctx ends, and then writes and confirms its script.
func (e *explorer) finish(ctx context.Context, f *Finding) error {
	original := f.Plan
	f.Plan = e.shrinkFinding(ctx, f)
	f.Shrunk = ctx.Err() == nil

	// What has been found is kept even if the user has interrupted the search.
	ctx = context.WithoutCancel(ctx)
	if err := e.writeScript(ctx, f); err != nil {
		return err
	}
	if f.Repeats || !f.Plan.shorter(original) {
		return nil
	}
	// The shrunk plan did not repeat, but the original may.
	f.Plan = original
	return e.writeScript(ctx, f)
}

// shrinkFinding returns a shorter plan for a finding, or its own plan if that does not repeat.
// It shrinks with as little Draw as it can, which is much faster, and again with more if the result then ends
// differently with Draw on every tick.
func (e *explorer) shrinkFinding(ctx context.Context, f *Finding) plan {
	tickTimeout := e.Stall
	if f.Kind == Stall && !e.slow.Load() {
		tickTimeout = min(tickTimeout, shrinkStallTimeout)
	}
	withDraw := e.reproducerOf(ctx, f.Cause, trialOptions{tickTimeout: tickTimeout})
	shortcuts := []trialOptions{{tickTimeout: tickTimeout, skipDraw: true}}
	if f.skipped {
		shortcuts = append(shortcuts, trialOptions{tickTimeout: tickTimeout, skipDraw: true, drawnTail: drawnTailTicks})
	}

	for _, options := range shortcuts {
		shortcut := e.reproducerOf(ctx, f.Cause, options)
		if _, same := shortcut(f.Plan); !same {
			continue
		}
		short := e.shrinkInTime(ctx, f.Plan, shortcut)
		if ctx.Err() != nil {
			return short
		}
		// A Draw that fails may do so sooner if it is called on every tick.
		if ticks, same := withDraw(short); same && (ticks == short.Ticks || options.drawnTail > 0) {
			return short.until(ticks)
		}
	}
	if ticks, same := withDraw(f.Plan); same {
		return e.shrinkInTime(ctx, f.Plan.until(ticks), withDraw)
	}
	return f.Plan
}

// needsSkipping reports whether a finished finding happens while Draw is skipped, and not if it is called.
func (e *explorer) needsSkipping(ctx context.Context, f *Finding) bool {
	if e.draws.mode == SkipOn {
		if !f.Repeats {
			return false
		}
		// The script skips Draw, as the user has asked.
		end, err := e.replay(ctx, f.Plan, trialOptions{tickTimeout: e.Stall, skipDraw: true, drawnTail: f.Plan.Ticks})
		return err == nil && (end == nil || !end.cause.same(f.Cause))
	}
	if !f.skipped || f.Repeats {
		return false
	}
	withoutDraw := e.reproducerOf(ctx, f.Cause, trialOptions{tickTimeout: e.Stall, skipDraw: true})
	_, same := withoutDraw(f.Plan)
	return same
}

// shrinkInTime shrinks a plan until ShrinkTime has passed or ctx ends.
func (e *explorer) shrinkInTime(ctx context.Context, p plan, reproduces reproducer) plan {
	deadline := time.Now().Add(e.ShrinkTime)
	timedOut := func() bool { return ctx.Err() != nil || time.Now().After(deadline) }
	return shrink(p, reproduces, timedOut)
}

// reproducerOf returns a reproducer that plays each plan in a game of its own, and looks for one cause.
func (e *explorer) reproducerOf(ctx context.Context, want cause, o trialOptions) reproducer {
	// The plans to come are edits of the last that has ended as it should.
	var base plan
	return func(p plan) (int64, bool) {
		o.sharedTicks = p.agreesFor(base)
		// A trial that goes wrong merely rules its plan out.
		end, _ := e.replay(ctx, p, o)
		if end == nil || !end.cause.same(want) {
			return 0, false
		}
		base = p.until(end.ticks)
		return end.ticks, true
	}
}

// folderFor returns the path of a finding's folder. The path of its script is that with a suffix.
func (e *explorer) folderFor(c cause) string { return filepath.Join(e.folder(), c.name()) }

// writeScript saves a finding's script and plays it. The script gets a test's name only if it repeats.
func (e *explorer) writeScript(ctx context.Context, f *Finding) error {
	steps := f.Plan.steps()
	if f.Kind == Invariant || f.Kind == Goal {
		steps = append(steps, rpc.Expect{Condition: f.Cause.What})
	}
	body, err := e.launcher.scriptText(e.absOut, steps)
	if err != nil {
		return err
	}
	headline := strings.ReplaceAll(words.Printable(f.Headline), "\n", " ")
	text := fmt.Appendf(nil, "// %s: %s\n%s", f.Kind, headline, body)

	f.Folder = e.folderFor(f.Cause)
	draft := f.Folder + unrepeatedSuffix
	if err := disk.WriteAtomic(draft, text, 0o644); err != nil {
		return err
	}
	f.Script = draft
	f.Repeats, err = e.confirm(ctx, f)
	if err != nil || !f.Repeats {
		return err
	}
	f.Script = f.Folder + disk.ScriptSuffix
	return disk.Rename(draft, f.Script)
}

// confirm plays a finding's script as "ebipilot test" would, and reports whether it ends in the same way.
// If it does, confirm saves the evidence in the finding's folder.
func (e *explorer) confirm(ctx context.Context, f *Finding) (bool, error) {
	s, err := script.Load(f.Script)
	if err != nil {
		return false, err
	}
	g, err := e.launcher.startForScript(ctx, s)
	if err != nil {
		return false, err
	}
	defer discard(g)

	_, scriptErr := g.Play(ctx, s, nil)
	if !e.endedAs(ctx, g, scriptErr, f) {
		return false, nil
	}
	return true, saveEvidence(ctx, g, f.Folder)
}

// endedAs reports whether the result of a script that was played in g is the one that a finding describes.
func (e *explorer) endedAs(ctx context.Context, g *session.Session, scriptErr error, f *Finding) bool {
	var failure *rpc.Error
	if !errors.As(scriptErr, &failure) {
		return f.Kind == Goal
	}
	if failure.Kind == rpc.KindExpectation {
		return f.Kind == Invariant && failure.Expected == f.Cause.What
	}
	// An error that is not about the game gives no outcome, and so is no repeat.
	end, _ := e.newTrial(g).outcomeOf(ctx, failure)
	return end != nil && end.cause.same(f.Cause)
}
