package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxSideBySide is how many games run at once. With more runs than that, run 1 is played again beside each group.
const maxSideBySide = 4

// mustPlayApart says that a game's runs cannot be trusted side by side.
type mustPlayApart struct{ why string }

func (e *mustPlayApart) Error() string {
	return e.why + ", so the runs are played one after another, which is slower"
}

// sideBySide compares the runs in lockstep. It fails with a *mustPlayApart for a game that cannot have that.
func (v *verifier) sideBySide(ctx context.Context) (Verified, error) {
	var all Verified
	var undrawn int64
	for others := range slices.Chunk(v.otherRuns(), maxSideBySide-1) {
		g := &runGroup{verifier: v, runs: append([]diff.Run{{Number: 1}}, others...)}
		result, err := g.compare(ctx)
		if err != nil {
			return Verified{}, err
		}
		if all.Ticks == 0 || result.StateTicks < all.StateTicks {
			all.StateTicks = result.StateTicks
		}
		if result.CommandsDiffered > all.CommandsDiffered {
			all.CommandsDiffered = result.CommandsDiffered
			all.Rendered = result.Rendered
		}
		all.Reply = g.reply
		all.Ticks = result.Ticks
		undrawn = result.Undrawn
		if len(result.Unconfirmed) > 0 {
			all.Uncompared = append(all.Uncompared, describeUnconfirmed(result.Unconfirmed))
		}
	}
	if undrawn > 0 {
		all.Uncompared = append(all.Uncompared, "Draw on "+words.Count(undrawn, "tick")+" (the script skips it)")
	}
	return all, nil
}

func describeUnconfirmed(ticks []int64) string {
	where := fmt.Sprint("tick ", ticks[0])
	if len(ticks) > 1 {
		where += fmt.Sprintf(" and %d more", len(ticks)-1)
	}
	return where + " (hashes differed in passing, and not in a replay; try --every-tick)"
}

// runGroup is some runs that are played side by side.
type runGroup struct {
	*verifier
	runs []diff.Run

	// reply is that of run 1's last step in the last play.
	reply rpc.Reply
	// statuses has each run's, as one of the plays ended. It is zero for a game that had gone.
	statuses []rpc.StatusResult
}

func (g *runGroup) compare(ctx context.Context) (lockstep.Result, error) {
	g.statuses = make([]rpc.StatusResult, len(g.runs))
	result, err := lockstep.Compare(ctx, lockstep.Options{
		Runs:       g.runs,
		Play:       g.play,
		Comparison: g.comparison,
		EveryTick:  g.EveryTick,
		Progress:   func(p lockstep.Progress) { g.reached.Store(&p) },
	})
	if d := result.Difference; err == nil && d != nil {
		err = withAdvice(d.Failure(), d.Run, g.statuses[0], g.statuses[slices.Index(g.runs, d.Run)])
	}
	usesNetwork := func(s rpc.StatusResult) bool { return s.Used != nil && len(s.Used.Network) > 0 }
	if err != nil && ctx.Err() == nil && slices.ContainsFunc(g.statuses, usesNetwork) {
		return result, &mustPlayApart{why: "the game has failed side by side, where its runs may have wanted the same port"}
	}
	return result, err
}

// play is lockstep.Options.Play.
func (g *runGroup) play(ctx context.Context, compare func([]lockstep.Game) error) error {
	defer g.reached.Store(nil)
	if err := g.built.home.Restore(); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	var games []*lockstepGame
	defer func() { g.end(ctx, games) }()
	for i, run := range g.runs {
		game, err := startInLockstep(ctx, g.builtInLockstep(run))
		if err != nil {
			return err
		}
		games = append(games, game)
		// No second game may start before the first is known to have a sandbox.
		if i == 0 && !game.joins() {
			return cmp.Or(game.awaitLaunch(), error(&mustPlayApart{why: "the game lacks this release's agent or overlay"}))
		}
	}
	if err := awaitLaunches(games); err != nil {
		return err
	}
	compared := make([]lockstep.Game, len(games))
	for i, game := range games {
		game.play(g.steps, slices.ContainsFunc(g.runs, func(r diff.Run) bool { return r.WithoutDraw }))
		compared[i] = game
	}
	return compare(compared)
}

func (g *runGroup) builtInLockstep(run diff.Run) Built {
	// Only a game that does not join writes to the trace file.
	b := g.builtFor(run, "unused")
	b.lockstep = &trace.Lockstep{Ignore: g.Ignore, Only: g.Only}
	b.home.Shared = true
	// The games share the machine as they load.
	b.Timeout = cmp.Or(b.Timeout, DefaultTimeout) * time.Duration(len(g.runs))
	return b
}

// awaitLaunches returns the first game's error if none has started.
func awaitLaunches(games []*lockstepGame) error {
	var failures []error
	for _, game := range games {
		if err := game.awaitLaunch(); err != nil {
			failures = append(failures, err)
		}
	}
	switch len(failures) {
	case 0:
		return nil
	case len(games):
		return failures[0]
	default:
		return &mustPlayApart{why: "the game does not start several times at once"}
	}
}

// end closes the games of a play, and keeps what they can still tell.
func (g *runGroup) end(ctx context.Context, games []*lockstepGame) {
	var closing sync.WaitGroup
	for i, game := range games {
		closing.Go(func() {
			if status, ok := game.close(ctx); ok {
				g.statuses[i] = status
			}
		})
	}
	closing.Wait()
	if len(games) > 0 {
		g.reply = games[0].outcome.Reply
	}
}
