package virtual

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Pad is a gamepad as the game is to see it. It is of one of three kinds:
//
//   - With Copy, it imitates a real pad. It has RawButtons buttons, RawAxes axes and no hat.
//     Its standard controls are kept apart from those raw ones.
//   - Otherwise, with Standard, its raw buttons and axes are those of the standard layout, in
//     the engine's order.
//   - With neither, its buttons end with a hat: up, right, down, left.
type Pad struct {
	ID          int
	Name, SDLID string
	// Standard is true if the pad has the standard layout.
	Standard bool
	// Copy is true if the pad imitates a real one.
	Copy bool
	// RawButtons and RawAxes are how many of those a Copy has.
	RawButtons, RawAxes int
	// Real is true for a pad that the engine has by itself.
	Real bool `json:"-"`
	PadValues
}

// PadValues has the positions of a pad's controls: buttons from 0 to 1, and axes from -1 to 1.
type PadValues struct {
	Buttons [keys.RawPadButtons]float64
	Axes    [keys.RawPadAxes]float64
	// StandardButtons and StandardAxes are used only by a pad with Copy set.
	StandardButtons [keys.StandardPadButtons]float64
	StandardAxes    [keys.StandardPadAxes]float64
}

// Counts returns how many of Buttons and Axes the pad has.
func (p *Pad) Counts() (buttons, axes int) {
	switch {
	case p.Copy:
		return p.RawButtons, p.RawAxes
	case p.Standard:
		return keys.StandardPadButtons, keys.StandardPadAxes
	}
	return keys.RawPadButtons, keys.RawPadAxes
}

// PadControl names a button or an axis of a pad.
type PadControl struct {
	// Axis is true for an axis, and false for a button.
	Axis  bool
	Index int
	// Standard is true if Index is in the standard layout. It matters only for a Copy.
	Standard bool
}

// Value returns a pointer to the position of a control.
func (p *Pad) Value(c PadControl) *float64 {
	keptApart := p.Copy && c.Standard
	switch {
	case keptApart && c.Axis:
		return &p.StandardAxes[c.Index]
	case keptApart:
		return &p.StandardButtons[c.Index]
	case c.Axis:
		return &p.Axes[c.Index]
	}
	return &p.Buttons[c.Index]
}

// pad is a virtual Pad with its timing.
type pad struct {
	Pad
	// holdTicks is how many ticks are left until each held control returns to rest.
	holdTicks map[PadControl]int64
	// shown is the pad as the game last saw it.
	shown Pad
}

// Pads returns the connected pads, in the order that they were connected.
func (d *Devices) Pads() []Pad {
	var pads []Pad
	for _, p := range d.pads {
		pads = append(pads, p.Pad)
	}
	return pads
}

// findPad returns the virtual pad with this id, or nil.
func (d *Devices) findPad(id int) *pad {
	for _, p := range d.pads {
		if p.ID == id {
			return p
		}
	}
	return nil
}

func (d *Devices) connect(p Pad) {
	d.disconnect(p.ID)
	d.pads = append(d.pads, &pad{Pad: p, holdTicks: map[PadControl]int64{}})
}

func (d *Devices) disconnect(id int) {
	d.pads = slices.DeleteFunc(d.pads, func(p *pad) bool { return p.ID == id })
}

func (d *Devices) setPad(id int, c PadControl, value float64, ticks int64) {
	p := d.findPad(id)
	if p == nil {
		return
	}
	if !p.Copy {
		// The raw and the standard control are one, so they must share a key in holdTicks.
		c.Standard = false
	}
	position := p.Value(c)
	unseenPress := !c.Axis && *position != 0 && *p.shown.Value(c) == 0
	switch {
	case unseenPress && value == 0:
		// The release waits a tick, so that the game sees the press.
		p.holdTicks[c] = 1
	case ticks > 0:
		*position = value
		p.holdTicks[c] = ticks
	default:
		*position = value
		delete(p.holdTicks, c)
	}
}

// mergePads adds the virtual pads to s, in place of any real ones with the same ids, and
// moves them on by a tick.
func (d *Devices) mergePads(s *Snapshot) {
	s.Pads = slices.DeleteFunc(s.Pads, func(actual Pad) bool { return d.findPad(actual.ID) != nil })
	for _, p := range d.pads {
		s.Pads = append(s.Pads, p.Pad)
		p.shown = p.Pad
		p.countDownHolds()
	}
}

func (p *pad) countDownHolds() {
	for c := range p.holdTicks {
		p.holdTicks[c]--
		if p.holdTicks[c] == 0 {
			*p.Value(c) = 0
			delete(p.holdTicks, c)
		}
	}
}
