package gestures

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
	defaultPadName = "ebipilot gamepad"
	// defaultPadSDLID spells "ebipilot", which no database of gamepads has.
	defaultPadSDLID = "65626970696c6f740000000000000000"
	// rightStickAxis is the first of the right stick's two standard axes. The left has 0 and 1.
	rightStickAxis = 2
)

func init() {
	Define(scheduledGamepad, func(p rpc.Gamepad) bool { return p.Async })
}

// scheduledGamepad is for timelines, in which an input starts at its offset whether or
// not a pad is there yet.
func scheduledGamepad(player *Player, p rpc.Gamepad) *Gesture {
	p.Async = true
	return Gamepad(player, p, new(int))
}

// padInput is one call of the verb gamepad.
type padInput struct {
	player  *Player
	params  rpc.Gamepad
	gesture *Gesture
	// id gets the id of the pad that the input went to.
	id *int
}

// Gamepad returns the gesture for p, which sets id to the pad's when it begins. Any
// goroutine may call it.
func Gamepad(player *Player, p rpc.Gamepad, id *int) *Gesture {
	in := &padInput{player: player, params: p, id: id}
	in.gesture = &Gesture{Ticks: 1, Begin: in.begin}
	if p.Action == rpc.Hold {
		in.gesture.Ticks += p.DurationTicks
	}
	return in.gesture
}

func (in *padInput) begin() error {
	p := in.params
	pad, found := in.findPad()
	if p.Action == rpc.Connect {
		if found && p.ID != nil {
			return fmt.Errorf("gamepad %d is already connected", *p.ID)
		}
		in.connect()
		return nil
	}
	if !found {
		return in.beginWithoutPad()
	}
	*in.id = pad.ID
	if p.Action == rpc.Disconnect {
		in.player.devices.Disconnect(pad.ID)
		return nil
	}
	return in.operate(pad, 0)
}

// findPad returns the virtual pad that the input names, or the first if it names none.
func (in *padInput) findPad() (virtual.Pad, bool) {
	for _, pad := range in.player.devices.Pads() {
		if in.params.ID == nil || pad.ID == *in.params.ID {
			return pad, true
		}
	}
	return virtual.Pad{}, false
}

// beginWithoutPad connects the first pad on demand.
func (in *padInput) beginWithoutPad() error {
	p := in.params
	devices := in.player.devices
	disconnects := p.Action == rpc.Disconnect
	switch {
	case p.ID != nil && (disconnects || len(devices.Pads()) > 0):
		return fmt.Errorf("there is no gamepad %d; connect it first", *p.ID)
	case disconnects:
		return errors.New("no gamepad is connected")
	case p.Action == rpc.Release:
		return nil
	}
	// Games notice a new pad in one tick and read it from the next.
	delay := int64(1)
	if p.Async {
		delay = 0
	}
	pad := in.connect()
	if err := in.operate(pad, delay); err != nil {
		devices.Disconnect(pad.ID)
		return err
	}
	return nil
}

func (in *padInput) connect() virtual.Pad {
	p := in.params
	pad := virtual.Pad{
		ID:       freePadID(in.player),
		Name:     cmp.Or(p.Name, defaultPadName),
		SDLID:    cmp.Or(p.SDLID, defaultPadSDLID),
		Standard: p.Layout != "raw",
	}
	if p.ID != nil {
		pad.ID = *p.ID
	}
	if p.Buttons != nil {
		pad.Copy = true
		pad.RawButtons = *p.Buttons
		pad.RawAxes = *p.Axes
	}
	in.player.devices.Connect(pad)
	*in.id = pad.ID
	return pad
}

// freePadID returns the lowest id that no pad has, real or virtual.
func freePadID(player *Player) int {
	taken := slices.Clone(player.lastInput.RealPads)
	for _, pad := range player.devices.Pads() {
		taken = append(taken, pad.ID)
	}
	id := 0
	for slices.Contains(taken, id) {
		id++
	}
	return id
}

// operate has the gesture move the controls that the input names, after delay ticks.
func (in *padInput) operate(pad virtual.Pad, delay int64) error {
	p, g := in.params, in.gesture
	values, err := padValues(p, pad)
	if err != nil {
		return err
	}
	// set moves each control to scale times its value. With holdTicks 0 it stays there.
	set := func(scale float64, holdTicks int64) {
		for control, value := range values {
			in.player.devices.SetPad(pad.ID, control, scale*value, holdTicks)
		}
	}
	release := func() { set(0, 0) }
	g.Ticks += delay
	g.Continue = func(elapsed int64) error {
		if elapsed != delay {
			return nil
		}
		switch p.Action {
		case rpc.Release:
			release()
		case rpc.Hold:
			set(1, p.DurationTicks)
			g.Undo = release
		default:
			set(1, 0)
		}
		return nil
	}
	return g.Continue(0)
}

// padValues returns the controls that p names, each with the value that it is to have.
func padValues(p rpc.Gamepad, pad virtual.Pad) (map[virtual.PadControl]float64, error) {
	if p.Stick != "" {
		return stickValues(p), nil
	}
	control, err := padControl(p, pad)
	if err != nil {
		return nil, err
	}
	value := 1.0
	if p.Value != nil {
		value = *p.Value
	}
	return map[virtual.PadControl]float64{control: value}, nil
}

func stickValues(p rpc.Gamepad) map[virtual.PadControl]float64 {
	first := 0
	if p.Stick == "right" {
		first = rightStickAxis
	}
	horizontal := virtual.PadControl{Axis: true, Index: first, Standard: true}
	vertical := virtual.PadControl{Axis: true, Index: first + 1, Standard: true}
	return map[virtual.PadControl]float64{horizontal: p.X, vertical: p.Y}
}

// padControl returns the button or the axis that p names, if the pad has it.
func padControl(p rpc.Gamepad, pad virtual.Pad) (virtual.PadControl, error) {
	buttonCount, axisCount := pad.Counts()
	control := virtual.PadControl{Axis: p.Axis != ""}
	name, noun := p.Button, "buttons"
	count, parse := buttonCount, keys.ParsePadButton
	if control.Axis {
		name, noun = p.Axis, "axes"
		count, parse = axisCount, keys.ParsePadAxis
	}
	control.Index, control.Standard, _ = parse(name)
	exists := control.Index < count
	if control.Standard {
		exists = pad.Standard
	}
	if !exists {
		return control, fmt.Errorf("gamepad %d has no %s; its %s are numbered 0 to %d", pad.ID, name, noun, count-1)
	}
	return control, nil
}
