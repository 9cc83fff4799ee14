package session

import (
	"context"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxSideBySide is how many games run at once. With more runs than that, run 1 is played again beside each group.
const maxSideBySide = 4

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
	p := lockstepPlay{
		steps:      g.steps,
		afterSteps: slices.ContainsFunc(g.runs, func(r diff.Run) bool { return r.WithoutDraw }),
		ending:     g.keepEnd,
	}
	for _, run := range g.runs {
		// Only a game that does not join writes to the trace file.
		b := g.builtFor(run, "unused")
		b.lockstep = &trace.Lockstep{Ignore: g.Ignore, Only: g.Only}
		p.builds = append(p.builds, b)
	}
	return p.play(ctx, compare)
}

// keepEnd keeps what the game of a run can still tell.
func (g *runGroup) keepEnd(_ context.Context, run int, game *lockstepGame) {
	if game.status != nil {
		g.statuses[run] = *game.status
	}
	if run == 0 {
		g.reply = game.outcome.Reply
	}
}
