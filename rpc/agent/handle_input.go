package agent

import (
	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/ingame/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on((*Agent).input)
	on((*Agent).mouse)
	on((*Agent).wheel)
	on((*Agent).mode)
	on((*Agent).mousePosition)
	on((*Agent).wheelPosition)
	on(func(a *Agent, _ caller, _ rpc.Keys) (rpc.KeysResult, error) {
		return rpc.KeysResult{Reply: a.now(), Keys: keys.Names()}, nil
	})
	on(func(a *Agent, _ caller, _ rpc.MouseButtons) (rpc.MouseButtonsResult, error) {
		return rpc.MouseButtonsResult{Reply: a.now(), Buttons: keys.ButtonNames()}, nil
	})
}

// gesture is something done to the virtual devices.
type gesture struct {
	begin func()
	// undo, if set, lets go when the caller leaves before the gesture is over.
	undo  func()
	ticks int64 // How many it takes for the game to see all of it.
}

// work returns the gesture for a press, a release or a hold.
func (a *Agent) work(control inputmode.Control, action rpc.Action, holdTicks int64) gesture {
	release := func() { a.devices.Release(control) }
	switch action {
	case rpc.Press:
		return gesture{begin: func() { a.devices.Press(control) }, ticks: 1}
	case rpc.Release:
		return gesture{begin: release, ticks: 1}
	default:
		return gesture{begin: func() { a.devices.Hold(control, holdTicks) }, undo: release, ticks: holdTicks + 1}
	}
}

// inject begins g and, unless async is set, waits until the game has seen it.
func (a *Agent) inject(c caller, g gesture, async bool) (rpc.Ack, error) {
	return ack(a.perform(c, &task{undo: g.undo, poll: func(ticks int64) (bool, error) {
		if ticks == g.ticks {
			return true, nil
		}
		if inputmode.Get() == inputmode.Passthrough {
			return false, rpc.Errorf(rpc.KindRefused,
				`the game is in Passthrough mode, so it sees only real input; "ebipilot mode InjectionFallback" changes that`)
		}
		if ticks == 0 {
			if err := a.canTick(); err != nil {
				return false, err
			}
			g.begin()
		}
		return async, nil
	}}))
}

func (a *Agent) input(c caller, p rpc.Input) (rpc.Ack, error) {
	key, err := keys.Parse(p.Key)
	if err != nil {
		return rpc.Ack{}, err
	}
	return a.inject(c, a.work(inputmode.Key(key), p.Action, p.DurationTicks), p.Async)
}

func (a *Agent) mouse(c caller, p rpc.Mouse) (rpc.MouseResult, error) {
	g := gesture{begin: func() {}, ticks: 1}
	if p.Button != "" {
		button, err := keys.ParseButton(p.Button)
		if err != nil {
			return rpc.MouseResult{}, err
		}
		g = a.work(inputmode.Button(button), p.Action, p.DurationTicks)
	}
	var result rpc.MouseResult
	click := g.begin
	g.begin = func() {
		if p.Action == rpc.Reset {
			a.devices.ResetCursor()
			a.lastMouse = rpc.MouseResult{}
		} else if p.X != nil {
			a.devices.MoveCursor(float64(*p.X), float64(*p.Y))
			a.lastMouse = rpc.MouseResult{X: *p.X, Y: *p.Y}
		}
		click()
		result = a.lastMouse
	}
	done, err := a.inject(c, g, p.Async)
	if err != nil {
		return rpc.MouseResult{}, err
	}
	result.Ack = done
	return result, nil
}

func (a *Agent) wheel(c caller, p rpc.Wheel) (rpc.Ack, error) {
	return a.inject(c, gesture{ticks: 1, begin: func() {
		a.devices.Scroll(p.X, p.Y)
		a.lastWheel = rpc.WheelResult{X: p.X, Y: p.Y}
	}}, p.Async)
}

func (a *Agent) mode(c caller, p rpc.Mode) (rpc.ModeResult, error) {
	return read(a, c, func(reply rpc.Reply) (rpc.ModeResult, error) {
		for _, m := range []inputmode.Mode{inputmode.InjectionFallback, inputmode.InjectionOnly, inputmode.Passthrough} {
			if m.String() == p.Set {
				inputmode.Set(m)
			}
		}
		return rpc.ModeResult{Reply: reply, Mode: inputmode.Get().String()}, nil
	})
}

func (a *Agent) mousePosition(c caller, _ rpc.GetMousePosition) (rpc.MouseResult, error) {
	return read(a, c, func(reply rpc.Reply) (rpc.MouseResult, error) {
		return rpc.MouseResult{Ack: rpc.Ack{Reply: reply, Success: true}, X: a.lastMouse.X, Y: a.lastMouse.Y}, nil
	})
}

func (a *Agent) wheelPosition(c caller, _ rpc.GetWheelPosition) (rpc.WheelResult, error) {
	return read(a, c, func(reply rpc.Reply) (rpc.WheelResult, error) {
		return rpc.WheelResult{Reply: reply, X: a.lastWheel.X, Y: a.lastWheel.Y}, nil
	})
}
