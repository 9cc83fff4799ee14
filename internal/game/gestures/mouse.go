package gestures

import (
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	Define(mouse, func(p rpc.Mouse) bool { return p.Async })
	Define(wheel, func(p rpc.Wheel) bool { return p.Async })
	Define(drag, func(p rpc.Drag) bool { return p.Async })
}

func mouse(player *Player, p rpc.Mouse) *Gesture {
	if target := TargetOf(p); target != nil {
		return mouseOnTarget(player, p, target)
	}
	moves := p.X != nil || p.DX != 0 || p.DY != 0
	if p.Hover && moves && p.Button != "" {
		move := instant(func() { moveCursor(player, p) })
		return sequence(move, mouseButton(player.devices, p))
	}
	g := mouseButton(player.devices, p)
	operateButton := g.Begin
	g.Begin = func() error {
		moveCursor(player, p)
		return operateButton()
	}
	return g
}

// mouseOnTarget moves the cursor a tick before it works the button, as many interfaces
// take a click only on what is hovered.
func mouseOnTarget(player *Player, p rpc.Mouse, target *Target) *Gesture {
	var at rpc.Point
	g := mouse(player, rpc.Mouse{Action: rpc.Position, X: &at.X, Y: &at.Y, SubX: p.SubX, SubY: p.SubY})
	if p.Button != "" {
		g = sequence(g, mouseButton(player.devices, p))
	}
	return aim(player, g, target, &at)
}

// mouseButton returns the part of a mouse gesture that works the button, if it has one.
func mouseButton(devices *virtual.Devices, p rpc.Mouse) *Gesture {
	g := instant(func() {})
	if p.Button != "" {
		button, _ := keys.ParseButton(p.Button)
		g = operate(devices, p.Action, p.DurationTicks, virtual.Button(button))
	}
	if p.Action != rpc.DoubleClick {
		return g
	}
	click := g.Begin
	clickTicks := g.Ticks
	g.Ticks = 2 * clickTicks
	g.Continue = func(elapsed int64) error {
		if elapsed == clickTicks {
			return click()
		}
		return nil
	}
	return g
}

func moveCursor(player *Player, p rpc.Mouse) {
	devices := player.devices
	switch {
	case p.Action == rpc.Reset:
		devices.ResetCursor()
	case p.X != nil:
		devices.MoveCursor(float64(*p.X)+p.SubX, float64(*p.Y)+p.SubY)
	case p.DX != 0 || p.DY != 0:
		x, y, injected := devices.Cursor()
		if !injected {
			x = math.Trunc(player.lastInput.CursorX)
			y = math.Trunc(player.lastInput.CursorY)
		}
		devices.MoveCursor(x+float64(p.DX), y+float64(p.DY))
	}
}

func wheel(player *Player, p rpc.Wheel) *Gesture {
	return instant(func() {
		player.devices.Scroll(p.X, p.Y)
		player.lastWheel = rpc.XY{X: p.X, Y: p.Y}
	})
}

func drag(player *Player, p rpc.Drag) *Gesture {
	g := mouse(player, rpc.Mouse{
		Action:        rpc.Hold,
		X:             &p.From.X,
		Y:             &p.From.Y,
		Button:        p.Button,
		DurationTicks: p.Ticks + 1,
	})
	g.Continue = func(elapsed int64) error {
		at := between(*p.From, *p.To, min(elapsed, p.Ticks), p.Ticks)
		player.devices.MoveCursor(float64(at.X), float64(at.Y))
		return nil
	}
	if p.Hover {
		move := mouse(player, rpc.Mouse{Action: rpc.Position, X: &p.From.X, Y: &p.From.Y})
		return sequence(move, g)
	}
	return g
}
