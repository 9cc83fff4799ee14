package explore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Finding is one cause of failure, or the goal.
type Finding struct {
	Kind     Kind
	Headline string
	// Times counts the runs that met it, and Seconds is when the first did.
	Times   int
	Seconds float64

	Cause cause
	Plan  plan
	// Shrunk is set once no more is to be done to the plan.
	Shrunk bool
	// Repeats is set if its script has ended in the same way in a fresh game.
	Repeats bool
	// Script and Folder, which has its stack and last frames, are set once they are written.
	Script, Folder string
}

// Inputs returns how many the script gives, past those that it starts from.
func (f Finding) Inputs() int { return len(f.Plan.Actions) }

// Ticks returns how many those take.
func (f Finding) Ticks() int64 { return f.Plan.Ticks }

// finish shrinks a finding until ctx ends, confirms it and writes its files.
func (e *explorer) finish(ctx context.Context, f *Finding) error {
	whole, short := f.Plan, e.shortest(ctx, f)
	f.Shrunk = ctx.Err() == nil

	// What has been found is kept even if the user has had enough.
	ctx = context.WithoutCancel(ctx)
	f.Plan = short
	if err := e.write(ctx, f); err != nil || f.Repeats || !short.shorter(whole) {
		return err
	}
	f.Plan = whole
	return e.write(ctx, f)
}

// shortest shrinks a finding's plan: without Draw if that changes nothing, and else with it.
func (e *explorer) shortest(ctx context.Context, f *Finding) plan {
	deadline := e.Stall
	if f.Kind == Stall && !e.slow.Load() {
		deadline = min(deadline, glimpse/2)
	}
	ends := func(skipDraw bool) func(plan) (int64, bool) {
		return func(p plan) (int64, bool) {
			end, _ := e.try(ctx, p, manner{deadline, skipDraw}) // A trial that goes wrong is no shorter way.
			if end == nil {
				return 0, false
			}
			return end.ticks, end.same(f.Cause)
		}
	}
	for _, skipDraw := range []bool{true, false} {
		if _, repeats := ends(skipDraw)(f.Plan); !repeats {
			continue
		}
		limit := time.Now().Add(e.ShrinkTime)
		short := shrink(f.Plan, ends(skipDraw), func() bool { return ctx.Err() != nil || time.Now().After(limit) })
		if !skipDraw || ctx.Err() != nil {
			return short
		}
		if ticks, same := ends(false)(short); same && ticks == short.Ticks {
			return short
		}
	}
	return f.Plan
}

// write saves a finding's script, plays that, and names it as a test only if it repeats.
func (e *explorer) write(ctx context.Context, f *Finding) error {
	steps := append(e.prelude.Steps(), f.Plan.steps()...)
	if f.Kind == Invariant || f.Kind == Goal {
		steps = append(steps, rpc.Expect{Condition: f.Cause.What})
	}
	text, err := e.prelude.ScriptOf(e.dir, steps)
	if err != nil {
		return err
	}
	text = append([]byte(fmt.Sprintf("// %s: %s\n", f.Kind, strings.ReplaceAll(words.Printable(f.Headline), "\n", " "))), text...)
	f.Folder = filepath.Join(e.Out, f.Cause.name())
	draft := f.Folder + ".unrepeated.json"
	if err := disk.WriteAtomic(draft, text, 0o644); err != nil {
		return err
	}
	f.Script = draft
	if f.Repeats, err = e.confirm(ctx, f); err != nil || !f.Repeats {
		return err
	}
	f.Script = f.Folder + disk.ScriptSuffix
	return os.Rename(draft, f.Script)
}

// confirm plays a finding's script as "ebipilot test" would, on a build with no
// counters. If it ends in the same way, the finding's folder gets the evidence.
func (e *explorer) confirm(ctx context.Context, f *Finding) (repeats bool, err error) {
	s, err := script.Load(f.Script)
	if err != nil {
		return false, err
	}
	given := scripted.Given{Build: e.Given.Build}
	given.Build.Tags = nil // The script has them.
	o, err := given.Options(ctx, s, &e.builds)
	if err != nil {
		return false, err
	}
	o.PrivateHome, o.Timeout = true, e.counted.Timeout
	t, err := e.open(ctx, o, e.Stall)
	if err != nil {
		return false, err
	}
	defer t.close()

	_, failure := s.Run(ctx, t.client, nil)
	switch failed := (&rpc.Error{}); {
	case !errors.As(failure, &failed):
		repeats = f.Kind == Goal
	case failed.Kind == rpc.KindExpectation:
		repeats = f.Kind == Invariant && failed.Expected == f.Cause.What
	default:
		end, _ := t.failed(failed) // What is not about the game is no repeat.
		repeats = end != nil && end.same(f.Cause)
	}
	if !repeats {
		return false, nil
	}
	seen := evidence.Gather(t.game, t.client, evidence.Trail{})
	if err := seen.Save(f.Folder); err != nil {
		return true, err
	}
	// The script is the better recording, and the frames are a help that a game which does not repeat may not give.
	_ = os.Remove(filepath.Join(f.Folder, "recording.json"))
	_, _ = launch.LastFrames(ctx, t.game.Record(), rpc.Frames{Action: "save", Output: filepath.Join(f.Folder, "frames.png")}, rpc.DefaultDeadline)
	return true, nil
}
