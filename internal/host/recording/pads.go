package recording

import (
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// samePad reports whether two ticks have one pad, whatever its controls are doing.
func samePad(a, b virtual.Pad) bool {
	a.PadValues = b.PadValues
	return a == b
}

func (p *player) pads(want []virtual.Pad) {
	for _, old := range p.last.Pads {
		if !slices.ContainsFunc(want, func(pad virtual.Pad) bool { return samePad(pad, old) }) {
			p.add(rpc.Gamepad{Action: rpc.Disconnect, ID: &old.ID, Async: true})
		}
	}
	for _, pad := range want {
		var before virtual.PadValues
		if i := slices.IndexFunc(p.last.Pads, func(old virtual.Pad) bool { return samePad(pad, old) }); i >= 0 {
			before = p.last.Pads[i].PadValues
		} else {
			p.add(connection(pad))
		}
		buttonNames, axisNames := keys.PadButtonNames, keys.PadAxisNames
		p.padControls(pad.ID, false, buttonNames, before.StandardButtons[:], pad.StandardButtons[:])
		p.padControls(pad.ID, true, axisNames, before.StandardAxes[:], pad.StandardAxes[:])
		if !pad.Standard || pad.Copy {
			buttonNames, axisNames = nil, nil
		}
		p.padControls(pad.ID, false, buttonNames, before.Buttons[:], pad.Buttons[:])
		p.padControls(pad.ID, true, axisNames, before.Axes[:], pad.Axes[:])
	}
}

func connection(pad virtual.Pad) rpc.Gamepad {
	g := rpc.Gamepad{Action: rpc.Connect, ID: &pad.ID, Name: pad.Name, SDLID: pad.SDLID, Async: true}
	if !pad.Standard {
		g.Layout = "raw"
	}
	if pad.Copy {
		g.Buttons, g.Axes = &pad.RawButtons, &pad.RawAxes
	}
	return g
}

// padControls moves those that differ. Without names, they go by number.
func (p *player) padControls(id int, axes bool, names []string, before, after []float64) {
	for i, value := range after {
		if value == before[i] {
			continue
		}
		g, name := rpc.Gamepad{Action: rpc.Press, ID: &id, Async: true}, strconv.Itoa(i)
		if names != nil {
			name = names[i]
		}
		if value = max(-1, min(value, 1)); axes {
			g.Axis = name
		} else {
			g.Button, value = name, max(value, 0)
		}
		if value == 0 {
			g.Action = rpc.Release
		} else if axes || value != 1 {
			g.Value = &value
		}
		p.add(g)
	}
}
