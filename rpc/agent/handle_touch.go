package agent

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	asGesture((*Agent).touch)
	on(func(a *Agent, c caller, p rpc.Touch) (rpc.Ack, error) {
		if err := a.awaitText(c, aim{p.Text, p.Nth}, p.Timeout, p.Async); err != nil {
			return rpc.Ack{}, err
		}
		return ack(inject(a, c, a.touch(p), p.Async, a.now))
	})
}

func (a *Agent) touch(p rpc.Touch) *gesture {
	if target := (aim{p.Text, p.Nth}); p.Text != "" {
		p.Text, p.From = "", &rpc.Point{}
		return aimed(a.touch(p), target, &p.From.X, &p.From.Y)
	}
	lift := func() { a.devices.LiftFinger(p.ID) }
	if p.Action == rpc.Release {
		return simple(lift)
	}
	put := func(x, y int) { a.devices.PutFinger(virtual.Touch{ID: p.ID, X: x, Y: y}) }
	g := &gesture{ticks: 1, begin: func() error {
		switch _, down := a.devices.Touching(p.ID); {
		case p.Action == rpc.Move && !down:
			return fmt.Errorf("finger %d is not down; press it first", p.ID)
		case p.Action != rpc.Press || !down:
			put(p.From.X, p.From.Y)
		}
		return nil
	}}
	switch p.Action {
	case rpc.Tap:
		g.ticks = p.DurationTicks + 1
	case rpc.Swipe:
		g.ticks = p.Ticks + 2
	default:
		return g
	}
	last := g.ticks - 1
	g.undo, g.then = lift, func(done int64) error {
		if _, down := a.devices.Touching(p.ID); done == last {
			lift()
		} else if down && p.Action == rpc.Swipe {
			put(between(*p.From, *p.To, done, p.Ticks))
		}
		return nil
	}
	return g
}
