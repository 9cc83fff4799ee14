package session

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// checkless plays a script for its input and its ticks alone. It writes no file, and passes every check,
// since those were written for one build, and the run is to go on in both.
type checkless struct{ game script.Game }

func (c checkless) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	switch p := params.(type) {
	case rpc.Expect:
		// A condition may call one of the game's commands, so it is still worked out.
		if _, err := c.game.Do(ctx, p); isStuckOrGone(err) {
			return nil, err
		}
		return c.run(ctx, 0)
	case rpc.Frames:
		return c.run(ctx, 0)
	case rpc.Video, rpc.Profile, rpc.Perf, rpc.Budget:
		return c.runTicksOf(ctx, params)
	}
	if catalog.Of(params).ReadOnly {
		return c.run(ctx, 0)
	}
	return c.game.Do(ctx, params)
}

// runTicksOf runs the ticks that a verb would have measured or filmed.
func (c checkless) runTicksOf(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	// This fills in the verb's default.
	prepared, err := catalog.Of(params).Prepared(params)
	if err != nil {
		return nil, err
	}
	var ticks int64
	switch p := prepared.(type) {
	case rpc.Video:
		ticks = p.Ticks
	case rpc.Profile:
		ticks = p.Ticks
	case rpc.Perf:
		ticks = p.Ticks
	case rpc.Budget:
		ticks = p.Ticks
	}
	return c.run(ctx, ticks)
}

// run runs some ticks, or none. Its result has only the tick, so it can stand for any verb's.
func (c checkless) run(ctx context.Context, ticks int64) (json.RawMessage, error) {
	var params rpc.Params = rpc.Ping{}
	if ticks > 0 {
		params = rpc.Step{Ticks: ticks}
	}
	reply, err := decode[rpc.Reply](c.game.Do(ctx, params))
	if err != nil {
		return nil, err
	}
	return json.Marshal(reply)
}
