package session

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// This file has calls say how far they have got: while they run, and when they are interrupted.

const (
	// stopInterval is longer than a game takes to notice that its caller has hung up.
	stopInterval = 50 * time.Millisecond
	// stopTimeout is how long a paused game is given to stop. Another caller may be running its ticks.
	stopTimeout = time.Second
)

// Perform is [Session.Do] for a call that someone waits for. It shows its progress on the
// context's board, and if it is interrupted, its error says how far it got.
func (s *Session) Perform(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	ctx, end := progress.Begin(ctx, progress.Text(catalog.Of(params).Command))
	defer end()
	game := newFollower(s)
	defer game.finish()
	return game.Do(ctx, params)
}

// Await is to [Session.Perform] what [Call] is to [Session.Do].
func Await[R any](ctx context.Context, s *Session, request rpc.Request[R]) (R, error) {
	return decode[R](s.Perform(ctx, request))
}

// follower makes calls, one at a time, and follows their progress.
type follower struct {
	session *Session
	game    script.Game
	// tick is the game's as the last call ended, or 0 before the first.
	tick int64
	// started is when the follower was made, and from the game's tick before the first call that ran ticks.
	started time.Time
	from    int64
}

func newFollower(s *Session) *follower { return &follower{session: s, game: s, started: time.Now()} }

// finish tells the session what the calls have done, for its advice.
func (f *follower) finish() {
	f.session.mu.Lock()
	defer f.session.mu.Unlock()
	f.session.lastWork = work{from: f.from, elapsed: time.Since(f.started)}
}

func (f *follower) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	if !progress.Wanted(ctx) {
		return f.game.Do(ctx, params)
	}
	do := f.askGame
	if catalog.IsForOwner(params) {
		do = f.askOwner
	}
	result, err := do(ctx, params)
	var reply rpc.Reply
	_ = json.Unmarshal(result, &reply) // Without a tick, the next call asks for it.
	f.tick = reply.Tick
	return result, err
}

func (f *follower) askGame(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	var ticks progress.Ticks
	if catalog.Of(params).RunsTicks {
		ticks = progress.Ticks{From: f.currentTick(ctx), Count: ticksOf(params)}
		f.from = cmp.Or(f.from, ticks.From)
	}
	started := time.Now()
	_, end := progress.Begin(ctx, func(ctx context.Context) string { return ticks.Describe(ctx, f.socket(), started) })
	result, err := f.game.Do(ctx, params)
	end()
	if !wasCancelled(ctx, err) {
		return result, err
	}
	status, ok := statusOnceStopped(context.WithoutCancel(ctx), f.socket())
	if !ok {
		return nil, err
	}
	failure := rpc.Errorf(rpc.KindInterrupted, "interrupted at %s", ticks.Reached(status))
	failure.Tick = status.Tick
	return nil, failure
}

// socket is asked for each time, since the game may get a new process during a call.
func (f *follower) socket() string { return f.session.Record().Socket }

// currentTick returns 0 if the game does not answer.
func (f *follower) currentTick(ctx context.Context) int64 {
	if f.tick != 0 {
		return f.tick
	}
	status, _ := progress.Ask(ctx, f.socket(), rpc.Status{})
	return status.Tick
}

// ticksOf returns how many ticks a call is to run, or 0 if its parameters do not say.
func ticksOf(params rpc.Params) int64 {
	switch p := params.(type) {
	case rpc.Step:
		return p.Ticks
	case rpc.Delay:
		return p.Ticks
	case rpc.Perf:
		return p.Ticks
	case rpc.Profile:
		return p.Ticks
	case rpc.Budget:
		return p.Ticks
	default:
		return 0
	}
}

// wasCancelled reports whether a call failed because its caller gave up, and not because a time limit ran out.
func wasCancelled(ctx context.Context, err error) bool {
	if err == nil || !errors.Is(ctx.Err(), context.Canceled) {
		return false
	}
	return rpc.AsError(err, rpc.KindRefused).Kind == rpc.KindInterrupted
}

// statusOnceStopped returns the status of a game whose caller has just hung up. A paused game runs
// a few more ticks before it notices.
func statusOnceStopped(ctx context.Context, socket string) (rpc.StatusResult, bool) {
	deadline := time.Now().Add(stopTimeout)
	status, ok := progress.Ask(ctx, socket, rpc.Status{})
	for ok && status.Paused && time.Now().Before(deadline) {
		before := status.Tick
		time.Sleep(stopInterval)
		status, ok = progress.Ask(ctx, socket, rpc.Status{})
		if status.Tick == before {
			break
		}
	}
	return status, ok
}

// askOwner follows a verb that the game's owner answers. Only the owner knows of its builds and replays.
func (f *follower) askOwner(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	control := f.session.Record().Control
	describe := func(ctx context.Context) string {
		answer, _ := progress.Ask(ctx, control, catalog.Progress{})
		return answer.Text
	}
	_, end := progress.Begin(ctx, describe)
	result, err := f.game.Do(ctx, params)
	end()
	if !wasCancelled(ctx, err) {
		return result, err
	}
	doing := describe(context.WithoutCancel(ctx))
	switch {
	case doing == "":
		return nil, err
	case f.session.Record().IsRelaunching():
		return nil, rpc.Errorf(rpc.KindInterrupted, "interrupted while %s; that goes on in the background", doing)
	default:
		return nil, rpc.Errorf(rpc.KindInterrupted, "interrupted while %s", doing)
	}
}
