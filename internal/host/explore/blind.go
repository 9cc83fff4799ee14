package explore

import (
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// One tick in blindInputOdds gets an input.
	blindInputOdds    = 10
	maxBlindHoldTicks = 30
)

// extendBlindly adds a segment of plain random input to a plan: any key, or as often a click anywhere.
// It is the baseline that the search is measured against.
func (g *generator) extendBlindly(p plan, seen probe.Result) plan {
	end := p.Ticks + segmentTicks
	for at := p.Ticks; at < end; at++ {
		a := action{At: at}
		a.control = keyControl(keys.Key(g.random.IntN(keys.Count)))
		a.Ticks = 1 + g.random.Int64N(maxBlindHoldTicks)
		if oneIn(g.random, 2) {
			a.control = click("left")
			a.From = rpc.Point{
				X: g.random.IntN(seen.Screen.Width),
				Y: g.random.IntN(seen.Screen.Height),
			}
		}
		if oneIn(g.random, blindInputOdds) && g.stats.bounds.allow(a.control) {
			p.Actions = append(p.Actions, a)
		}
	}
	p.Ticks = end
	return p
}
