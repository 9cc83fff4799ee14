package history

import (
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// diffPads disconnects and connects gamepads, and moves their buttons and axes.
func (d *differ) diffPads(want []virtual.Pad) {
	for _, old := range d.last.Pads {
		if indexOfPad(want, old) < 0 {
			d.add(rpc.Gamepad{Action: rpc.Disconnect, ID: &old.ID, Async: true})
		}
	}
	for _, pad := range want {
		var before virtual.PadValues
		if i := indexOfPad(d.last.Pads, pad); i >= 0 {
			before = d.last.Pads[i].PadValues
		} else {
			d.add(connectVerb(pad))
		}

		// Only the copy of a real pad has standard controls that are apart from its raw ones.
		d.diffPadButtons(pad.ID, keys.PadButtonNames, before.StandardButtons[:], pad.StandardButtons[:])
		d.diffPadAxes(pad.ID, keys.PadAxisNames, before.StandardAxes[:], pad.StandardAxes[:])

		// The raw controls of any other standard pad are its standard ones, and so have names.
		var buttonNames, axisNames []string
		if pad.Standard && !pad.Copy {
			buttonNames = keys.PadButtonNames
			axisNames = keys.PadAxisNames
		}
		d.diffPadButtons(pad.ID, buttonNames, before.Buttons[:], pad.Buttons[:])
		d.diffPadAxes(pad.ID, axisNames, before.Axes[:], pad.Axes[:])
	}
}

// indexOfPad returns the index of the same pad in another tick's list, whatever its controls are doing, or -1.
func indexOfPad(pads []virtual.Pad, pad virtual.Pad) int {
	return slices.IndexFunc(pads, func(other virtual.Pad) bool {
		other.PadValues = pad.PadValues
		return other == pad
	})
}

func connectVerb(pad virtual.Pad) rpc.Gamepad {
	verb := rpc.Gamepad{Action: rpc.Connect, ID: &pad.ID, Name: pad.Name, SDLID: pad.SDLID, Async: true}
	if !pad.Standard {
		verb.Layout = "raw"
	}
	if pad.Copy {
		verb.Buttons = &pad.RawButtons
		verb.Axes = &pad.RawAxes
	}
	return verb
}

// diffPadButtons moves the buttons that differ. If names is nil, the buttons go by number.
func (d *differ) diffPadButtons(id int, names []string, before, after []float64) {
	for i := range after {
		if after[i] == before[i] {
			continue
		}
		verb := rpc.Gamepad{Action: rpc.Press, ID: &id, Button: nameOrNumber(names, i), Async: true}
		value := clamp(after[i], 0, 1)
		switch value {
		case 0:
			verb.Action = rpc.Release
		case 1:
			// A press goes all the way unless it says otherwise.
		default:
			verb.Value = &value
		}
		d.add(verb)
	}
}

// diffPadAxes moves the axes that differ. If names is nil, the axes go by number.
func (d *differ) diffPadAxes(id int, names []string, before, after []float64) {
	for i := range after {
		if after[i] == before[i] {
			continue
		}
		verb := rpc.Gamepad{Action: rpc.Release, ID: &id, Axis: nameOrNumber(names, i), Async: true}
		if value := clamp(after[i], -1, 1); value != 0 {
			verb.Action = rpc.Press
			verb.Value = &value
		}
		d.add(verb)
	}
}

func nameOrNumber(names []string, i int) string {
	if names == nil {
		return strconv.Itoa(i)
	}
	return names[i]
}
