package explore

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// A run goes on for between these many ticks, and one in longRuns for up to maxTicks.
	shortestRun, longestRun = 600, 8000
	longRuns                = 16
	// maxTicks bounds a plan, at 20 minutes of a usual game.
	maxTicks = 72_000
	// encore is how long a run goes on for once it has found something new.
	encore = 400
	// An input that comes as soon as this before a run's end is taken to have caused it.
	soon = 3
	// glimpse is the deadline after which a tick is first looked at as a stall.
	glimpse = 500 * time.Millisecond
)

// work makes runs until the search is over. Its error is one that further runs would meet too.
func (e *explorer) work(ctx context.Context) error {
	const patience = 5
	for failures := 0; ctx.Err() == nil; {
		n := e.runs.Add(1)
		if e.Runs > 0 && n > e.Runs {
			e.runs.Add(-1)
			return nil
		}
		err := e.run(ctx, n)
		if failures++; err == nil || ctx.Err() != nil {
			failures = 0
		} else if failures == patience {
			return err
		}
	}
	return nil
}

func (e *explorer) deadline() time.Duration {
	if e.slow.Load() {
		return e.Stall
	}
	return min(glimpse, e.Stall)
}

// run replays a plan that is worth it, and makes up the rest.
func (e *explorer) run(ctx context.Context, n int64) error {
	r := rand.New(rand.NewPCG(uint64(*e.counted.Seed), uint64(e.stored.Runs+n)))
	var from way
	var ascent *climb
	climbing := e.Goal != "" || len(e.Maximize) > 0
	// What an earlier search kept is played in stretches, to learn anew what each leads to.
	step := int64(math.MaxInt32)
	if kept := e.stored.Plans; n <= int64(len(kept)) {
		from.plan, step = kept[n-1], 4*stretch
	} else if !e.Blind {
		from, ascent = e.archive.choose(r, climbing)
	}
	p := from.until(max(from.Ticks, 1))
	player, known, limit := newPlayer(r, e.lore, from), p.Ticks, p.Ticks
	if ascent != nil {
		limit, player.stretch = limit+3*encore, stretch/3
	} else if climbing { // Every later run must replay the way up, so that had better be short.
		limit += int64(player.between(shortestRun, longestRun/4))
	} else if limit += int64(player.between(shortestRun, longestRun)); r.IntN(longRuns) == 0 {
		limit += int64(player.between(longestRun, maxTicks))
	}
	extend := player.extend
	if e.Blind {
		extend = player.flail
	}

	t, err := e.begin(ctx, e.deadline())
	if err != nil {
		return err
	}
	defer t.close()
	var end *ending
	// cut notes the run's own input, up to a tick at which the game may have put an end to it.
	cut := func(ticks int64, early bool) {
		own := p.until(ticks).Actions[len(p.until(min(known, ticks)).Actions):]
		e.lore.played(own, early && len(own) > 0 && ticks-own[len(own)-1].At <= soon)
	}
	for seen := (probe.Result{}); t.played < min(limit, maxTicks); {
		replaying, to := t.played < known, t.played+step
		if !replaying {
			p = extend(p.until(t.played), seen)
		} else if t.played < known-1 {
			to = min(to, known-1) // The last tick alone says what the game asks for now.
		}
		switch seen, end, err = t.play(p, min(p.Ticks, to), !replaying && !e.Blind); {
		case errors.Is(err, errSlow):
			e.slow.Store(true)
			return nil
		case err != nil:
			return err
		case end != nil:
			t.game.Kill()
			cut(end.ticks, true)
			return e.ended(ctx, p.until(end.ticks), *end)
		}
		seen.Peaks = append(seen.Peaks, e.scores.peaks(seen)...)
		if e.archive.note(n, way{p.until(t.played), player.mood}, seen, t.origin, replaying) && !e.Blind && !replaying {
			limit, player.moodEnds = max(limit, t.played+encore), max(player.moodEnds, t.played+encore/4)
		}
		if tick, fallen := ascent.fallen(seen); fallen && !replaying {
			cut(tick-t.origin, true)
			return nil
		}
	}
	cut(t.played, false)
	return nil
}

// ended takes in a run that has stopped early.
func (e *explorer) ended(ctx context.Context, p plan, end ending) error {
	if end.Kind == "" {
		return nil
	}
	if end.Kind == Stall && e.deadline() < e.Stall && !e.knows(end.cause) {
		// So far it has only been slow.
		again, err := e.try(ctx, p, e.Stall)
		if again == nil || again.Kind != Stall {
			e.slow.Store(true)
			if errors.Is(err, errSlow) {
				return nil
			}
			return err
		}
		end = *again
	}
	return e.found(p, end)
}

func (e *explorer) knows(c cause) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.ContainsFunc(e.findings, func(f *Finding) bool { return f.Cause.same(c) })
}

// found keeps the shortest way to each cause.
func (e *explorer) found(p plan, end ending) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if i := slices.IndexFunc(e.findings, func(f *Finding) bool { return f.Cause.same(end.cause) }); i >= 0 {
		f := e.findings[i]
		if f.Times++; !f.Shrunk && p.shorter(f.Plan) {
			f.Plan = p
		}
		return nil
	}
	f := &Finding{Cause: end.cause, Kind: end.Kind, Headline: end.headline, Plan: p, Times: 1, Seconds: time.Since(e.started).Seconds()}
	e.findings = append(e.findings, f)
	if e.Found(*f); f.Kind == Goal || e.Enough != nil && e.Enough(*f) {
		e.stop()
	}
	if err := e.save(); err != nil {
		e.stop()
		return rpc.AsError(err, rpc.KindIO)
	}
	return nil
}
