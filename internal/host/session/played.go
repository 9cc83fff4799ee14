package session

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// ToTheEnd has [Built.PlayInput] play all of a script.
const ToTheEnd = -1

// Played is a game that has been given a script's input and has been ended. Replays can tell what
// happened in it. It must be closed.
type Played struct {
	*Session
	// Failure is the error of the step that failed, or nil.
	Failure *rpc.Error
	// Relaunches counts the script's, up to the process that replays are of.
	Relaunches int
	// LastTick is the last that the game finished.
	LastTick int64
}

// errLastLaunch stops a script before a step that would give the game another process.
var errLastLaunch = &rpc.Error{Kind: rpc.KindInterrupted, Message: "the script has been played far enough"}

// PlayInput plays a script without its checks in a fresh game, in a sandbox. It stops before the step
// that would be one more than so many relaunches. The error is that of a game that does not start.
func (b Built) PlayInput(ctx context.Context, steps *script.Script, relaunches int) (*Played, error) {
	b.Isolated = true
	game, err := b.Launch(ctx)
	if err != nil {
		return nil, err
	}
	counter := &relaunchCounter{game: checkless{game: game.discarding(steps)}, limit: relaunches}
	_, err = steps.RunOn(ctx, counter, nil)
	played := &Played{Session: game, Relaunches: counter.count}
	if err != nil && !counter.isAtLimit {
		played.Failure = rpc.AsError(err, rpc.KindRefused)
	}
	// A game that is killed leaves no counters. One that has gone has left what it could.
	_, _ = game.Do(ctx, catalog.SaveCoverage{})
	game.Kill()
	played.LastTick, err = game.LastTick()
	if played.Failure != nil && isStuckOrGone(played.Failure) {
		played.LastTick--
	}
	if err := errors.Join(ctx.Err(), err); err != nil {
		game.Close()
		return nil, err
	}
	return played, nil
}

// relaunchCounter counts a script's relaunches, and stops it at a limit.
type relaunchCounter struct {
	game         script.Game
	count, limit int
	isAtLimit    bool
}

func (c *relaunchCounter) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	if relaunches(params) {
		if c.count == c.limit {
			c.isAtLimit = true
			return nil, errLastLaunch
		}
		c.count++
	}
	return c.game.Do(ctx, params)
}

// Input returns the run's input as a script, which needs nothing of the game's state.
func (p *Played) Input(ctx context.Context) (*script.Script, error) {
	recording, err := p.Recording(ctx)
	if err != nil {
		return nil, err
	}
	return scriptOf(recording, 1)
}

// Takers replays the run, and returns the calls that used the game's random streams in a tick.
// Those of the first tick include the calls before it.
func (p *Played) Takers(ctx context.Context, deadline time.Duration, tick int64) ([]inquiry.Taker, error) {
	run, err := history.RunOf(p.Record())
	if err != nil {
		return nil, err
	}
	run.Spec.Inquiry = &inquiry.Subject{TakesAt: tick}
	var result inquiry.TakesResult
	err = run.Revisit(ctx, deadline, []int64{tick}, func(_ int64, replay *rpc.Client) error {
		result, err = rpc.Call(ctx, replay, inquiry.Takes{})
		return err
	})
	return result.Takers, err
}
