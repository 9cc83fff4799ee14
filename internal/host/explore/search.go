package explore

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// glimpse is the deadline after which a tick is first looked at as a stall.
const glimpse = 500 * time.Millisecond

// work makes runs until the search is over. Its error is one that further runs would meet too.
func (e *explorer) work(ctx context.Context) error {
	const patience = 5
	for failures := 0; ctx.Err() == nil; {
		n := e.runs.Add(1)
		if e.Runs > 0 && n > e.Runs {
			e.runs.Add(-1)
			return nil
		}
		err := e.newRun(n).play(ctx)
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

// ended takes in a run that has stopped early.
func (e *explorer) ended(ctx context.Context, p plan, end ending) error {
	if end.Kind == "" {
		return nil
	}
	if end.Kind == Stall && e.deadline() < e.Stall && !e.knows(end.cause) {
		// So far it has only been slow.
		again, err := e.try(ctx, p, manner{deadline: e.Stall})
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
