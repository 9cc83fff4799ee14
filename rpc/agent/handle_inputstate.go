package agent

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

const keepVibrations = 100

var vibrations struct {
	sync.Mutex
	list []rpc.Vibration
}

// Vibrate notes a request to vibrate a virtual gamepad or, with the id -1, the
// device. Any goroutine may call it.
func Vibrate(gamepad int, d time.Duration, strong, weak float64) {
	vibrations.Lock()
	defer vibrations.Unlock()
	vibrations.list = append(vibrations.list[max(0, len(vibrations.list)-keepVibrations+1):], rpc.Vibration{
		Tick: thisProcess().currentTick(), Gamepad: gamepad, DurationMS: milliseconds(d), Strong: finite(strong), Weak: finite(weak),
	})
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// finite gives 0 for a number of the game's that JSON cannot hold.
func finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}

func init() {
	on((*Agent).mode)
	on(func(a *Agent, c caller, _ rpc.InputState) (rpc.InputStateResult, error) {
		return read(a, c, a.inputState)
	})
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

func (a *Agent) inputState(reply rpc.Reply) (rpc.InputStateResult, error) {
	s, window := a.seen, a.engine.Window()
	r := rpc.InputStateResult{
		Reply: reply, Keys: []string{}, Buttons: []string{}, Touches: []rpc.TouchState{}, Gamepads: []rpc.GamepadState{},
		Cursor: rpc.XY{X: finite(s.CursorX), Y: finite(s.CursorY)}, Wheel: rpc.XY{X: finite(s.WheelX), Y: finite(s.WheelY)}, Chars: string(s.Chars),
		RealGamepads: slices.Clone(s.RealPads), CursorMode: window.CursorMode, Focused: window.Focused, Mode: inputmode.Get().String(),
	}
	const down = virtual.Down | virtual.Pressed
	for k, state := range s.Keys {
		if state&down != 0 {
			r.Keys = append(r.Keys, keys.Key(k).String())
		}
	}
	for b, state := range s.Buttons {
		if state&down != 0 {
			r.Buttons = append(r.Buttons, keys.Button(b).String())
		}
	}
	for _, t := range s.Touches {
		r.Touches = append(r.Touches, rpc.TouchState(t))
	}
	for _, p := range s.Pads {
		if p.Real {
			continue
		}
		named := p.Standard && !p.Copy
		pad := rpc.GamepadState{
			ID: p.ID, Name: p.Name, SDLID: p.SDLID, Standard: p.Standard,
			Buttons: offRest(p.Buttons[:], keys.PadButtonNames, named), Axes: offRest(p.Axes[:], keys.PadAxisNames, named),
		}
		maps.Copy(pad.Buttons, offRest(p.StandardButtons[:], keys.PadButtonNames, true))
		maps.Copy(pad.Axes, offRest(p.StandardAxes[:], keys.PadAxisNames, true))
		r.Gamepads = append(r.Gamepads, pad)
	}
	vibrations.Lock()
	defer vibrations.Unlock()
	r.Vibrations = append([]rpc.Vibration{}, vibrations.list...)
	return r, nil
}

func offRest(values []float64, names []string, named bool) map[string]float64 {
	controls := map[string]float64{}
	for i, value := range values {
		if value != 0 && named {
			controls[names[i]] = value
		} else if value != 0 {
			controls[strconv.Itoa(i)] = value
		}
	}
	return controls
}
