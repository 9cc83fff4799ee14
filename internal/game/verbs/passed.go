package verbs

import (
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// noting returns a poll that journals its check once that has passed, so that a recording can be saved as a test.
func noting(g *Game, r request, check catalog.Params, poll func(int64) (bool, error)) func(int64) (bool, error) {
	return func(ticks int64) (bool, error) {
		done, err := poll(ticks)
		if done && err == nil && !r.unrecorded {
			g.Recorder.AddCheck(check, ticks)
		}
		return done, err
	}
}

// noteGolden journals a golden that matched at a tick, unless the game has moved on while it was compared.
func noteGolden(g *Game, r request, p rpc.Golden, tick int64) {
	// The golden has passed, even if the game can no longer note that.
	_, _ = read(g, r, func() (struct{}, error) {
		if g.Loop.Tick() == tick && !r.unrecorded {
			g.Recorder.AddCheck(p, 0)
		}
		return struct{}{}, nil
	})
}
