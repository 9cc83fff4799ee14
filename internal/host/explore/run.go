package explore

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// A run goes on for between these many ticks, and one in longRuns for up to maxTicks.
	shortestRun, longestRun = 600, 5000
	longRuns                = 16
	// maxTicks bounds a plan, at 20 minutes of a usual game.
	maxTicks = 72_000
	// encore is how long a run goes on for once it has found something new.
	encore = 400
	// An input that comes as soon as this before a run's end is taken to have caused it.
	soon = 3
)

// run replays a plan that is worth it, and makes up the rest.
type run struct {
	*explorer
	number int64
	player *player
	plan   plan
	// known is how much of the plan is replayed, at most step ticks at a time. limit is when the run ends.
	known, step, limit int64
	ascent             *climb // Nil unless it is for a summit.
}

func (e *explorer) newRun(number int64) *run {
	dice := rand.New(rand.NewPCG(uint64(*e.counted.Seed), uint64(e.stored.Runs+number)))
	r, from, climbing := &run{explorer: e, number: number, step: 2 * maxTicks}, way{}, e.Goal != "" || len(e.Maximize) > 0
	if kept := e.stored.Plans; number <= int64(len(kept)) {
		// What an earlier search kept is played in parts, to learn anew what each leads to.
		from.plan, r.step = kept[number-1], 4*stretch
	} else if !e.Blind {
		from, r.ascent = e.archive.choose(dice, climbing)
	}
	r.plan, r.player = from.until(max(from.Ticks, 1)), newPlayer(dice, e.lore, from)
	var length float64
	switch {
	case r.ascent != nil:
		length, r.player.stretch, r.player.greedy = 3*encore, stretch/3, false
	case climbing: // Every later run must replay the way up, so that had better be short.
		length = r.player.between(shortestRun, longestRun/2)
	case dice.IntN(longRuns) == 0:
		length = r.player.between(longestRun, maxTicks)
	default:
		length = r.player.between(shortestRun, longestRun)
	}
	r.known, r.limit = r.plan.Ticks, r.plan.Ticks+int64(length)
	return r
}

// next settles the plan for some more ticks, and returns up to which.
func (r *run) next(played int64, seen probe.Result) (to int64) {
	switch {
	case played >= r.known && r.Blind:
		r.plan = r.player.flail(r.plan.until(played), seen)
	case played >= r.known:
		r.plan = r.player.extend(r.plan.until(played), seen)
	case played < r.known-1:
		if r.player.greedy { // What lies beyond a way may need something that was passed by on it.
			r.plan = r.player.seize(r.plan, played, r.lore.answers(seen.Asked), seen)
		}
		return min(played+r.step, r.known-1) // The last tick alone says what the game asks for now.
	}
	return r.plan.Ticks
}

func (r *run) play(ctx context.Context) error {
	t, err := r.begin(ctx, manner{deadline: r.deadline()})
	if err != nil {
		return err
	}
	defer t.close()
	for seen := (probe.Result{}); t.played < min(r.limit, maxTicks); {
		replaying, to := t.played < r.known, r.next(t.played, seen)
		var end *ending
		switch seen, end, err = t.play(r.plan, to, (r.player.greedy || !replaying) && !r.Blind); {
		case errors.Is(err, errSlow):
			r.slow.Store(true)
			return nil
		case err != nil:
			return err
		case end != nil:
			t.game.Kill()
			r.over(end.ticks, true)
			return r.ended(ctx, r.plan.until(end.ticks), *end)
		}
		seen.Peaks = append(seen.Peaks, r.scores.peaks(seen)...)
		if fresh := r.archive.note(r.number, way{r.plan.until(t.played), r.player.mood}, seen, t.origin, replaying); fresh && !r.Blind && !replaying {
			r.limit, r.player.moodEnds = max(r.limit, t.played+encore), max(r.player.moodEnds, t.played+encore/4)
		}
		if tick, fallen := r.ascent.fallen(seen); fallen && !replaying {
			r.over(tick-t.origin, true)
			return nil
		}
	}
	r.over(t.played, false)
	return nil
}

// over notes the run's own input, up to a tick at which the game may have put an early end to it.
func (r *run) over(ticks int64, early bool) {
	own := r.plan.until(ticks).Actions[len(r.plan.until(min(r.known, ticks)).Actions):]
	r.lore.played(own, early && len(own) > 0 && ticks-own[len(own)-1].At <= soon)
}
