package session

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session/perf"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file finds out where a game's time goes.

// profiledPerf answers the verb perf, and adds what a CPU profile of its ticks shows.
func (s *Session) profiledPerf(ctx context.Context, p rpc.Perf) (json.RawMessage, error) {
	profiled, err := Call(ctx, s, catalog.ProfiledPerf{Ticks: p.Ticks, Since: p.Since})
	if isRejected(err) {
		return s.send(ctx, p)
	}
	result, err := decode[rpc.PerfResult](profiled.Perf, err)
	if err != nil {
		return nil, err
	}
	if len(profiled.Profile) > 0 {
		if result.CPU, err = perf.ReadProfile(profiled.Profile, profiled.Module, p.Ticks); err != nil {
			return nil, err
		}
	}
	return words.JSONOrNil(result), nil
}

// isRejected reports whether a call was not acted on, as by a game that was built before its verb existed.
func isRejected(err error) bool {
	if err == nil {
		return false
	}
	kind := rpc.AsError(err, rpc.KindRefused).Kind
	return kind == rpc.KindMismatch || kind == rpc.KindUsage
}

// work is a call or a script that someone has waited for.
type work struct {
	// from is the game's tick before the first tick that was run for it, or 0 if it could run none.
	from    int64
	elapsed time.Duration
}

// Advice says, in two lines at most, what would have made the last call of [Session.Perform] or
// [Session.Play] faster, and says it only once. It asks the game nothing if that was soon over, or if
// the context has no progress board.
func (s *Session) Advice(ctx context.Context) []string {
	s.mu.Lock()
	last := s.lastWork
	s.lastWork = work{}
	s.mu.Unlock()
	if last.elapsed < perf.LongRun || !progress.Wanted(ctx) {
		return nil
	}
	run, ok := s.Measure(ctx, last.from)
	if !ok {
		return nil
	}
	run.Elapsed = last.elapsed
	return perf.Advise(run)
}

// Measure describes the ticks after from, or with 0 the looks since the last tick. It leaves Elapsed
// to the caller. ok is false if the game does not answer soon.
func (s *Session) Measure(ctx context.Context, from int64) (run perf.Run, ok bool) {
	socket := s.Record().Socket
	status, ok := progress.Ask(ctx, socket, rpc.Status{})
	if !ok || status.Phase == rpc.Stalled {
		return perf.Run{}, false
	}
	run = perf.Run{RendersAll: status.Render == "all", SkipsDraw: status.SkipDraw}
	if status.Rendering != nil {
		// The game answers nothing else until it has finished.
		run.StillRendering = true
		return run, true
	}
	if from > 0 {
		run.Ticks = max(status.Tick-from, 0)
	}
	since := status.Tick - max(run.Ticks-1, 0)
	run.Perf, ok = progress.Ask(ctx, socket, rpc.Perf{Since: since})
	return run, ok
}
