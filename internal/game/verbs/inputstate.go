package verbs

import (
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/replay"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on(listKeys)
	on(listMouseButtons)
	on(getMousePosition)
	on(getWheelPosition)
	on(mode)
	on(inputState)
}

func listKeys(g *Game, _ request, _ rpc.Keys) (rpc.KeysResult, error) {
	return rpc.KeysResult{Reply: g.reply(), Keys: keys.Names()}, nil
}

func listMouseButtons(g *Game, _ request, _ rpc.MouseButtons) (rpc.MouseButtonsResult, error) {
	return rpc.MouseButtonsResult{Reply: g.reply(), Buttons: keys.ButtonNames()}, nil
}

func getMousePosition(g *Game, r request, _ rpc.GetMousePosition) (rpc.MouseResult, error) {
	return read(g, r, func() (rpc.MouseResult, error) { return cursorResult(g), nil })
}

func getWheelPosition(g *Game, r request, _ rpc.GetWheelPosition) (rpc.WheelResult, error) {
	return read(g, r, func() (rpc.WheelResult, error) {
		wheel := g.Gestures.LastWheel()
		return rpc.WheelResult{Reply: g.reply(), X: wheel.X, Y: wheel.Y}, nil
	})
}

var inputModes = []inputmode.Mode{inputmode.InjectionFallback, inputmode.InjectionOnly, inputmode.Passthrough}

func mode(g *Game, r request, p rpc.Mode) (rpc.ModeResult, error) {
	setting := g.Process.Mode
	return read(g, r, func() (rpc.ModeResult, error) {
		for _, m := range inputModes {
			if m.String() == p.Set {
				setting.Set(m)
			}
		}
		return rpc.ModeResult{Reply: g.reply(), Mode: setting.Get().String()}, nil
	})
}

func inputState(g *Game, r request, _ rpc.InputState) (rpc.InputStateResult, error) {
	return read(g, r, func() (rpc.InputStateResult, error) {
		seen := g.Gestures.LastInput()
		windowState := g.Engine.Window()
		return rpc.InputStateResult{
			Reply:        g.reply(),
			Keys:         namesOfDown[keys.Key](seen.Keys[:]),
			Buttons:      namesOfDown[keys.Button](seen.Buttons[:]),
			Cursor:       finiteXY(seen.CursorX, seen.CursorY),
			CursorMode:   windowState.CursorMode,
			Wheel:        finiteXY(seen.WheelX, seen.WheelY),
			Chars:        string(seen.Chars),
			Touches:      touchStates(seen.Touches),
			Gamepads:     virtualPadStates(seen.Pads),
			RealGamepads: slices.Clone(seen.RealPads),
			Focused:      windowState.Focused,
			Mode:         g.Process.Mode.Get().String(),
			Vibrations:   g.Process.Vibrations(),
		}, nil
	})
}

func finiteXY(x, y float64) rpc.XY { return rpc.XY{X: replay.Finite(x), Y: replay.Finite(y)} }

// switchID is a key or a mouse button.
type switchID interface {
	keys.Key | keys.Button
	String() string
}

// namesOfDown names the switches that were down at some time in the tick.
func namesOfDown[ID switchID](switches []virtual.Switch) []string {
	names := []string{}
	for i, s := range switches {
		if s&(virtual.Down|virtual.Pressed) != 0 {
			names = append(names, ID(i).String())
		}
	}
	return names
}

func touchStates(touches []virtual.Touch) []rpc.TouchState {
	states := []rpc.TouchState{}
	for _, t := range touches {
		states = append(states, rpc.TouchState(t))
	}
	return states
}

func virtualPadStates(pads []virtual.Pad) []rpc.GamepadState {
	states := []rpc.GamepadState{}
	for _, pad := range pads {
		if !pad.Real {
			states = append(states, padState(pad))
		}
	}
	return states
}

func padState(pad virtual.Pad) rpc.GamepadState {
	// Only in a standard pad that copies no real one do the raw controls have names.
	var rawButtonNames, rawAxisNames []string
	if pad.Standard && !pad.Copy {
		rawButtonNames = keys.PadButtonNames
		rawAxisNames = keys.PadAxisNames
	}
	buttons := map[string]float64{}
	addMoved(buttons, pad.Buttons[:], rawButtonNames)
	addMoved(buttons, pad.StandardButtons[:], keys.PadButtonNames)
	axes := map[string]float64{}
	addMoved(axes, pad.Axes[:], rawAxisNames)
	addMoved(axes, pad.StandardAxes[:], keys.PadAxisNames)
	return rpc.GamepadState{
		ID:       pad.ID,
		Name:     pad.Name,
		SDLID:    pad.SDLID,
		Standard: pad.Standard,
		Buttons:  buttons,
		Axes:     axes,
	}
}

// addMoved adds the controls that are not at rest, by name, or with nil names by number.
func addMoved(controls map[string]float64, values []float64, names []string) {
	for i, value := range values {
		if value == 0 {
			continue
		}
		name := strconv.Itoa(i)
		if names != nil {
			name = names[i]
		}
		controls[name] = value
	}
}
