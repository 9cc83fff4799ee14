package explore

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// firstTick is the earliest tick that a plan can start at, since a launched game has already run one.
	firstTick = 1
	// stallSamples is how many stacks are taken of a stalled game, to find the calls that it never leaves.
	stallSamples = 8
)

// errSlow reports that a tick took longer than its timeout, but then ended.
var errSlow = errors.New("the game was slow")

// trial plays one plan in one process of the game. One goroutine uses it.
type trial struct {
	explorer *explorer
	game     *session.Session
	// origin is the game's tick at the start of the plan, which comes after the prelude.
	origin int64
	// played is how many ticks of the plan have run.
	played int64
	// shortcut is set until the first play of a trial that has a route. restored is how many ticks that did not replay.
	shortcut *shortcut
	restored int64

	// skipping is what setSkipping was last given, or nil before that.
	skipping *bool
	// tracking is what track was last given.
	tracking probe.Tracking
	// totals are the game's after the last probe.
	totals probe.Totals
	// launchCost is what it took to start the game and play the prelude, and playCost what the plan has taken.
	launchCost, playCost time.Duration
	// savedCost is the part of playCost that another trial has paid.
	savedCost time.Duration
}

// trialOptions say how a trial is played.
type trialOptions struct {
	// tickTimeout is how long a tick may take before it counts as a stall.
	tickTimeout time.Duration
	// skipDraw is many times as fast, but some games then play differently.
	skipDraw bool
	// drawnTail is for how many of the plan's last ticks a replay with skipDraw calls Draw after all.
	drawnTail int64
	// route is what the trial's first play is to play, with no tracking and no early stop. It may be empty.
	// The trial may start anywhere on it, and leaves waypoints in the sharedTicks that later plans may start with.
	route       plan
	sharedTicks int64
}

// outcome is how a trial ended before its plan did.
type outcome struct {
	// cause has no Kind if the game quit.
	cause    cause
	headline string
	// ticks is how many ticks of the plan had run.
	ticks int64
	// inDraw is set for a panic in Draw.
	inDraw bool
	// skipped is set if the search had by itself skipped some Draws on the way.
	skipped bool
}

func (e *explorer) newTrial(g *session.Session) *trial {
	return &trial{explorer: e, game: g, origin: firstTick}
}

// replay plays all of a plan in a trial of its own. The outcome is nil if the game could have gone on.
func (e *explorer) replay(ctx context.Context, p plan, o trialOptions) (*outcome, error) {
	o.route = p.until(max(0, p.Ticks-o.drawnTail))
	o.sharedTicks = min(o.sharedTicks, o.route.Ticks)
	t, err := e.startTrial(ctx, o)
	if err != nil {
		return nil, err
	}
	defer discard(t.game)
	if o.drawnTail > 0 {
		_, end, err := t.play(ctx, p, o.route.Ticks, false)
		if end != nil || err != nil {
			return end, err
		}
		if err := t.setSkipping(ctx, false); err != nil {
			return nil, err
		}
	}
	_, end, err := t.play(ctx, p, p.Ticks, false)
	return end, err
}

// cost returns what the trial has taken so far.
func (t *trial) cost() time.Duration { return t.launchCost + t.playCost - t.savedCost }

// setSkipping says whether the ticks to come go without Draw.
func (t *trial) setSkipping(ctx context.Context, on bool) error {
	if t.skipping != nil && *t.skipping == on {
		return nil
	}
	t.skipping = &on
	verb := rpc.SkipDraw{Set: "off"}
	if on {
		verb.Set = "on"
	}
	_, err := t.game.Do(ctx, verb)
	return err
}

func (t *trial) track(tracking probe.Tracking) { t.tracking = tracking }

func (t *trial) startTick() int64 { return t.origin }

func (t *trial) ticksPlayed() int64 { return t.played }

// play continues a plan until to of its ticks have run. The outcome is nil if the game can go on.
// If stopOnNewControl is set, play returns early when the game starts to ask about a control.
func (t *trial) play(ctx context.Context, p plan, to int64, stopOnNewControl bool) (probe.Result, *outcome, error) {
	if t.shortcut != nil {
		return t.takeShortcut(ctx, p, to)
	}
	call := probe.Play{Ticks: to - t.played, Events: p.events(t.played, to), Curious: stopOnNewControl}
	return t.probe(ctx, call.With(t.tracking))
}

// look makes up for the last tick's Draw, if that was skipped, and returns what it shows.
func (t *trial) look(ctx context.Context) (probe.Result, *outcome, error) {
	return t.probe(ctx, probe.Play{Look: true})
}

// probe makes a call with the search's conditions added, and works out whether the trial has ended.
func (t *trial) probe(ctx context.Context, call probe.Play) (probe.Result, *outcome, error) {
	e := t.explorer
	call.Invariants = e.Invariants
	call.Goal = e.Goal
	call.Watched = e.watched
	started := time.Now()
	result, err := session.Call(ctx, t.game, call)
	totals := *cmp.Or(result.Totals, &t.totals)
	t.playCost += e.costOf(time.Since(started), estimateCost(t.totals, totals))
	t.totals = totals
	ticks := result.Tick - t.origin

	var end *outcome
	switch {
	case err != nil:
		end, err = t.outcomeOf(ctx, rpc.AsError(err, rpc.KindRefused))
	case result.Broken != "":
		end = &outcome{
			cause:    cause{Kind: Invariant, What: result.Broken},
			headline: result.Broken + " does not hold",
			ticks:    ticks,
		}
	case result.Reached:
		end = &outcome{
			cause:    cause{Kind: Goal, What: e.Goal},
			headline: e.Goal + " holds",
			ticks:    ticks,
		}
	}

	t.played = max(ticks, t.played)
	if end != nil {
		t.played = end.ticks
	}
	e.advisor.sample(ctx, t.game)
	return result, end, err
}

// outcomeOf works out how the game ended from a call's error. An error that is not about the game is returned as it is.
func (t *trial) outcomeOf(ctx context.Context, failure *rpc.Error) (*outcome, error) {
	end := &outcome{}
	switch failure.Kind {
	case rpc.KindStalled:
		calls, stuck := t.sampleStall(ctx)
		if !stuck {
			return nil, errSlow
		}
		end.cause = cause{Kind: Stall, Calls: calls}
		end.headline = "the game hangs in " + strings.Join(calls, " > ")
	case rpc.KindCrashed, rpc.KindExited:
		end.cause, end.headline = causeOf(failure)
		end.inDraw = failure.Cause != nil && failure.Cause.Callback == "Draw"
	default:
		return nil, failure
	}
	tick, err := t.game.LastTick()
	end.ticks = tick - t.origin
	return end, err
}

// sampleStall reports whether the game stays stuck, and returns the calls that it never leaves, the outermost first.
func (t *trial) sampleStall(ctx context.Context) (calls []string, stuck bool) {
	for i := range stallSamples {
		status, err := session.Call(ctx, t.game, rpc.Status{})
		if err != nil || status.Phase != rpc.Stalled {
			return nil, false
		}
		sample := callsIn(status.Stack)
		if i == 0 {
			calls = sample
		}
		calls = commonPrefix(calls, sample)
	}
	return calls, true
}

func commonPrefix(a, b []string) []string {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return a[:n]
}
