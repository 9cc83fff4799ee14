package verbs

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

func init() { on(meet) }

func meet(g *Game, r request, p catalog.Meet) (struct{}, error) {
	if g.Tracer == nil {
		return struct{}{}, errors.New("this game is not in lockstep with others")
	}
	return read(g, r, func() (struct{}, error) {
		g.Tracer.Meet(trace.Stop(p.Stop))
		return struct{}{}, nil
	})
}
