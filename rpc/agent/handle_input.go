package agent

import (
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// The keyboard and the mouse. Their verbs have checked every name.
func init() {
	onGesture((*Agent).key, func(p rpc.Input) bool { return p.Async })
	onGesture((*Agent).typing, func(p rpc.Type) bool { return p.Async })
	onGesture((*Agent).wheel, func(p rpc.Wheel) bool { return p.Async })
	onGesture((*Agent).drag, func(p rpc.Drag) bool { return p.Async })
	asGesture((*Agent).mouse)
	on(func(a *Agent, c caller, p rpc.Mouse) (rpc.MouseResult, error) {
		if err := a.awaitText(c, aim{p.Text, p.Nth}, p.Timeout, p.Async); err != nil {
			return rpc.MouseResult{}, err
		}
		return inject(a, c, a.mouse(p), p.Async, a.mouseResult)
	})
	on(func(a *Agent, c caller, _ rpc.GetMousePosition) (rpc.MouseResult, error) {
		return read(a, c, func(rpc.Reply) (rpc.MouseResult, error) { return a.mouseResult(), nil })
	})
	on(func(a *Agent, c caller, _ rpc.GetWheelPosition) (rpc.WheelResult, error) {
		return read(a, c, func(reply rpc.Reply) (rpc.WheelResult, error) {
			return rpc.WheelResult{Reply: reply, X: a.lastWheel.X, Y: a.lastWheel.Y}, nil
		})
	})
	on(func(a *Agent, _ caller, _ rpc.Keys) (rpc.KeysResult, error) {
		return rpc.KeysResult{Reply: a.now(), Keys: keys.Names()}, nil
	})
	on(func(a *Agent, _ caller, _ rpc.MouseButtons) (rpc.MouseButtonsResult, error) {
		return rpc.MouseButtonsResult{Reply: a.now(), Buttons: keys.ButtonNames()}, nil
	})
}

// work returns the gesture that presses, releases or holds some controls together.
func (a *Agent) work(action rpc.Action, holdTicks int64, controls ...virtual.Control) *gesture {
	each := func(do func(virtual.Control)) func() {
		return func() {
			for _, c := range controls {
				do(c)
			}
		}
	}
	switch action {
	case rpc.Press:
		return simple(each(a.devices.Press))
	case rpc.Release:
		return simple(each(a.devices.Release))
	default:
		g := simple(each(func(c virtual.Control) { a.devices.Hold(c, holdTicks) }))
		g.ticks, g.undo = holdTicks+1, each(a.devices.Release)
		return g
	}
}

func (a *Agent) key(p rpc.Input) *gesture {
	chord, _, _ := keys.ParseChord(p.Key)
	controls := make([]virtual.Control, len(chord))
	for i, k := range chord {
		controls[i] = virtual.Key(k)
	}
	g := a.work(p.Action, p.DurationTicks, controls...)
	if work := g.begin; p.Silent {
		g.begin = func() error {
			err := work()
			for _, c := range controls {
				a.devices.Silence(c)
			}
			return err
		}
	}
	return g
}

func (a *Agent) typing(p rpc.Type) *gesture {
	text := []rune(p.Text)
	if p.AtOnce {
		return simple(func() {
			for _, char := range text {
				a.devices.Type(char)
			}
		})
	}
	strike := func(done int64) {
		char := text[done/2]
		switch key, shift, hasKey := keys.ForChar(char); {
		case done%2 == 1:
		case shift:
			a.devices.Type(char, keys.ShiftLeft, key)
		case hasKey:
			a.devices.Type(char, key)
		default:
			a.devices.Type(char)
		}
	}
	g := simple(func() { strike(0) })
	g.ticks = 2 * int64(len(text))
	g.then = func(done int64) error {
		strike(done)
		return nil
	}
	return g
}

func (a *Agent) mouse(p rpc.Mouse) *gesture {
	if target := (aim{p.Text, p.Nth}); p.Text != "" {
		// The cursor gets there a tick early, as many interfaces take a click only on what is hovered.
		var x, y int
		g := a.mouse(rpc.Mouse{Action: rpc.Position, X: &x, Y: &y})
		if p.Text = ""; p.Button != "" {
			g = after(g, a.mouse(p))
		}
		return aimed(g, target, &x, &y)
	}
	g := simple(func() {})
	if p.Button != "" {
		button, _ := keys.ParseButton(p.Button)
		g = a.work(p.Action, p.DurationTicks, virtual.Button(button))
	}
	click := g.begin
	if first := g.ticks; p.Action == rpc.DoubleClick {
		g.ticks *= 2
		g.then = func(done int64) error {
			if done == first {
				return click()
			}
			return nil
		}
	}
	g.begin = func() error {
		switch x, y, injected := a.devices.Cursor(); {
		case p.Action == rpc.Reset:
			a.devices.ResetCursor()
		case p.X != nil:
			a.devices.MoveCursor(float64(*p.X)+p.SubX, float64(*p.Y)+p.SubY)
		case p.DX != 0 || p.DY != 0:
			if !injected {
				x, y = math.Trunc(a.seen.CursorX), math.Trunc(a.seen.CursorY)
			}
			a.devices.MoveCursor(x+float64(p.DX), y+float64(p.DY))
		}
		return click()
	}
	return g
}

func (a *Agent) mouseResult() rpc.MouseResult {
	x, y, _ := a.devices.Cursor()
	return rpc.MouseResult{Ack: rpc.Ack{Reply: a.now(), Success: true}, X: int(x), Y: int(y)}
}

func (a *Agent) wheel(p rpc.Wheel) *gesture {
	return simple(func() {
		a.devices.Scroll(p.X, p.Y)
		a.lastWheel = rpc.XY{X: p.X, Y: p.Y}
	})
}

func (a *Agent) drag(p rpc.Drag) *gesture {
	g := a.mouse(rpc.Mouse{Action: rpc.Hold, X: &p.From.X, Y: &p.From.Y, Button: p.Button, DurationTicks: p.Ticks + 1})
	g.then = func(done int64) error {
		x, y := between(*p.From, *p.To, min(done, p.Ticks), p.Ticks)
		a.devices.MoveCursor(float64(x), float64(y))
		return nil
	}
	return g
}
