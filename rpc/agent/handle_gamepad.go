package agent

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	defaultPadName  = "ebipilot gamepad"
	defaultPadSDLID = "65626970696c6f740000000000000000" // "ebipilot", which no database has.
)

func init() {
	// In a timeline, an input starts at its offset whether or not a pad is there yet.
	asGesture(func(a *Agent, p rpc.Gamepad) *gesture {
		p.Async = true
		return a.gamepad(p, new(int))
	})
	on(func(a *Agent, c caller, p rpc.Gamepad) (rpc.GamepadResult, error) {
		var id int
		return inject(a, c, a.gamepad(p, &id), p.Async, func() rpc.GamepadResult {
			return rpc.GamepadResult{Ack: rpc.Ack{Reply: a.now(), Success: true}, ID: id}
		})
	})
}

// gamepad returns the gesture for p, which sets id to the pad's when it begins.
func (a *Agent) gamepad(p rpc.Gamepad, id *int) *gesture {
	g := &gesture{ticks: 1}
	if p.Action == rpc.Hold {
		g.ticks += p.DurationTicks
	}
	g.begin = func() error {
		pads := a.devices.Pads()
		i := slices.IndexFunc(pads, func(pad virtual.Pad) bool { return p.ID == nil || pad.ID == *p.ID })
		switch {
		case p.Action == rpc.Connect && p.ID != nil && i >= 0:
			return fmt.Errorf("gamepad %d is already connected", *p.ID)
		case p.Action == rpc.Connect:
			*id = a.connect(p).ID
			return nil
		case i >= 0 && p.Action == rpc.Disconnect:
			*id = pads[i].ID
			a.devices.Disconnect(*id)
			return nil
		case i >= 0:
			*id = pads[i].ID
			return a.workPad(g, p, pads[i], 0)
		case p.ID != nil && (len(pads) > 0 || p.Action == rpc.Disconnect):
			return fmt.Errorf("there is no gamepad %d; connect it first", *p.ID)
		case p.Action == rpc.Disconnect:
			return errors.New("no gamepad is connected")
		case p.Action == rpc.Release:
			return nil
		}
		// Games notice a new pad in one tick and read it from the next.
		wait := int64(1)
		if p.Async {
			wait = 0
		}
		pad := a.connect(p)
		*id = pad.ID
		err := a.workPad(g, p, pad, wait)
		if err != nil {
			a.devices.Disconnect(pad.ID)
		}
		return err
	}
	return g
}

func (a *Agent) connect(p rpc.Gamepad) virtual.Pad {
	pad := virtual.Pad{Name: cmp.Or(p.Name, defaultPadName), SDLID: cmp.Or(p.SDLID, defaultPadSDLID), Standard: p.Layout != "raw"}
	if pad.Copy = p.Buttons != nil; pad.Copy {
		pad.RawButtons, pad.RawAxes = *p.Buttons, *p.Axes
	}
	for slices.Contains(a.seen.RealPads, pad.ID) || slices.ContainsFunc(a.devices.Pads(), func(other virtual.Pad) bool { return other.ID == pad.ID }) {
		pad.ID++
	}
	if p.ID != nil {
		pad.ID = *p.ID
	}
	a.devices.Connect(pad)
	return pad
}

// workPad has g move the controls that p names, after wait ticks.
func (a *Agent) workPad(g *gesture, p rpc.Gamepad, pad virtual.Pad, wait int64) error {
	values, err := padValues(p, pad)
	if err != nil {
		return err
	}
	set := func(scale float64, ticks int64) {
		for control, value := range values {
			a.devices.SetPad(pad.ID, control, scale*value, ticks)
		}
	}
	g.then = func(done int64) error {
		switch {
		case done != wait:
		case p.Action == rpc.Release:
			set(0, 0)
		case p.Action == rpc.Hold:
			set(1, p.DurationTicks)
			g.undo = func() { set(0, 0) }
		default:
			set(1, 0)
		}
		return nil
	}
	g.ticks += wait
	return g.then(0)
}

func padValues(p rpc.Gamepad, pad virtual.Pad) (map[virtual.PadControl]float64, error) {
	if p.Stick != "" {
		first := map[string]int{"left": 0, "right": 2}[p.Stick]
		return map[virtual.PadControl]float64{
			{Axis: true, Index: first, Standard: true}: p.X, {Axis: true, Index: first + 1, Standard: true}: p.Y,
		}, nil
	}
	buttons, axes := pad.Counts()
	parse, count, noun := keys.ParsePadButton, buttons, "buttons"
	if p.Axis != "" {
		parse, count, noun = keys.ParsePadAxis, axes, "axes"
	}
	index, named, _ := parse(p.Button + p.Axis) // The verb has checked it.
	if named && !pad.Standard || !named && index >= count {
		return nil, fmt.Errorf("gamepad %d has no %s; its %s are numbered 0 to %d", pad.ID, p.Button+p.Axis, noun, count-1)
	}
	value := 1.0
	if p.Value != nil {
		value = *p.Value
	}
	return map[virtual.PadControl]float64{{Axis: p.Axis != "", Index: index, Standard: named}: value}, nil
}
