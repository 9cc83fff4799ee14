package gestures

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	Define(touch, func(p rpc.Touch) bool { return p.Async })
}

// finger is one finger on the virtual touch screen.
type finger struct {
	devices *virtual.Devices
	id      int
}

func (f finger) put(at rpc.Point) { f.devices.PutFinger(virtual.Touch{ID: f.id, X: at.X, Y: at.Y}) }

func (f finger) lift() { f.devices.LiftFinger(f.id) }

func (f finger) isDown() bool {
	_, down := f.devices.Touching(f.id)
	return down
}

func touch(player *Player, p rpc.Touch) *Gesture {
	if target := TargetOf(p); target != nil {
		p.From = &rpc.Point{}
		return aim(player, touchAtPoint(player, p), target, p.From)
	}
	return touchAtPoint(player, p)
}

func touchAtPoint(player *Player, p rpc.Touch) *Gesture {
	f := finger{devices: player.devices, id: p.ID}
	switch p.Action {
	case rpc.Release:
		return instant(f.lift)
	case rpc.Press:
		return pressFinger(f, p.From)
	case rpc.Move:
		return moveFinger(f, p.From)
	default:
		return tapOrSwipe(f, p)
	}
}

// pressFinger leaves a finger that is already down where it is.
func pressFinger(f finger, at *rpc.Point) *Gesture {
	return instant(func() {
		if !f.isDown() {
			f.put(*at)
		}
	})
}

func moveFinger(f finger, to *rpc.Point) *Gesture {
	begin := func() error {
		if !f.isDown() {
			return fmt.Errorf("finger %d is not down; press it first", f.id)
		}
		f.put(*to)
		return nil
	}
	return &Gesture{Ticks: 1, Begin: begin}
}

func tapOrSwipe(f finger, p rpc.Touch) *Gesture {
	swipes := p.Action == rpc.Swipe
	ticksDown := p.DurationTicks
	if swipes {
		// The finger has a tick at the start before it moves.
		ticksDown = p.Ticks + 1
	}
	g := instant(func() { f.put(*p.From) })
	g.Ticks = ticksDown + 1
	g.Undo = f.lift
	g.Continue = func(elapsed int64) error {
		switch {
		case elapsed == ticksDown:
			f.lift()
		case swipes && f.isDown():
			f.put(between(*p.From, *p.To, elapsed, p.Ticks))
		}
		return nil
	}
	return g
}
