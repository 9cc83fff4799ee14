package explore

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

// stallSamples is how many stacks are taken of a stalled game, to find the calls that it never leaves.
const stallSamples = 8

// trial is one process of the game, past the script that it starts from.
type trial struct {
	*explorer
	ctx    context.Context
	game   *launch.Game
	client *rpc.Client
	// origin is the game's tick at the plan's start, and played how much of the plan has run.
	origin, played int64
}

// ending is how a trial stopped before its plan did.
type ending struct {
	// cause has no Kind for a quit.
	cause
	headline string
	// ticks is how much of the plan it took.
	ticks int64
}

// errSlow is for a game that outlasted a short deadline, and then went on.
var errSlow = errors.New("the game was slow")

func (e *explorer) open(ctx context.Context, o launch.Options, deadline time.Duration) (t *trial, err error) {
	t = &trial{explorer: e, ctx: ctx, origin: 1}
	if t.game, err = launch.Start(ctx, o); err != nil {
		return nil, err
	}
	if t.client, err = t.game.Connect(deadline); err != nil {
		t.game.Close(deadline)
		return nil, err
	}
	return t, nil
}

// manner is how a trial is played.
type manner struct {
	// deadline is how long a tick may take before it is a stall.
	deadline time.Duration
	// skipDraw is many times as fast, but some games then play otherwise.
	skipDraw bool
}

// begin starts a trial.
func (e *explorer) begin(ctx context.Context, m manner) (*trial, error) {
	o := e.counted
	o.SkipDraw = o.SkipDraw || m.skipDraw
	t, err := e.open(ctx, o, max(e.Stall, rpc.DefaultDeadline))
	if err != nil {
		return nil, err
	}
	for _, step := range e.prelude.Steps() {
		if _, err := t.client.Do(ctx, step); err != nil {
			t.close()
			return nil, err
		}
	}
	t.origin, t.client.Deadline = max(e.prelude.Tick(), 1), m.deadline
	return t, nil
}

func (t *trial) close() {
	_ = t.client.Close()
	t.game.Kill()
	t.game.Close(t.Stall)
}

// play runs a plan on from where the trial is, up to a tick of it. The ending is nil if the game can go on.
// If curious is set, it stops early when the game asks about a new control.
func (t *trial) play(p plan, to int64, curious bool) (probe.Result, *ending, error) {
	request := probe.Play{Ticks: to - t.played, Events: p.events(t.played, to), Invariants: t.Invariants, Goal: t.Goal, Watched: t.watched, Curious: curious}
	r, err := rpc.Call(t.ctx, t.client, request)
	var end *ending
	switch {
	case err != nil:
		end, err = t.failed(rpc.AsError(err, rpc.KindRefused))
	case r.Broken != "":
		end = &ending{cause{Kind: Invariant, What: r.Broken}, r.Broken + " does not hold", r.Tick - t.origin}
	case r.Reached:
		end = &ending{cause{Kind: Goal, What: t.Goal}, t.Goal + " holds", r.Tick - t.origin}
	}
	if to = max(r.Tick-t.origin, t.played); end != nil {
		to = end.ticks
	}
	t.ticks.Add(to - t.played)
	t.played = to
	return r, end, err
}

// failed works out what an error says of the game. One that is not about the game is returned.
func (t *trial) failed(e *rpc.Error) (*ending, error) {
	end := &ending{}
	switch e.Kind {
	case rpc.KindStalled:
		if !t.sampleStall(end) {
			return nil, errSlow
		}
	case rpc.KindCrashed, rpc.KindExited:
		end.cause, end.headline, _ = causeOf(e)
	default:
		return nil, e
	}
	past, err := launch.PastOf(t.game.Record())
	end.ticks = past.Tick() - t.origin
	return end, err
}

// sampleStall reports whether the game stays stuck.
func (t *trial) sampleStall(end *ending) bool {
	end.Kind = Stall
	for i := range stallSamples {
		status, err := rpc.Call(t.ctx, t.client, rpc.Status{})
		if err != nil || status.Phase != rpc.Stalled {
			return false
		}
		calls, _ := frames(status.Stack)
		if i == 0 {
			end.Calls = calls
		}
		for !slices.Equal(end.Calls, calls[:min(len(calls), len(end.Calls))]) {
			end.Calls = end.Calls[:len(end.Calls)-1]
		}
	}
	end.headline = fmt.Sprint("the game hangs in ", strings.Join(end.Calls, " > "))
	return true
}

// try plays all of a plan in a trial of its own.
func (e *explorer) try(ctx context.Context, p plan, m manner) (*ending, error) {
	t, err := e.begin(ctx, m)
	if err != nil {
		return nil, err
	}
	defer t.close()
	_, end, err := t.play(p, p.Ticks, false)
	return end, err
}
