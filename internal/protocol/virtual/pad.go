package virtual

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Pad is a gamepad as the game is to see it.
type Pad struct {
	ID          int
	Name, SDLID string
	// Standard says that it has the standard layout, whose buttons and axes are
	// also its raw ones, in the engine's order. Any other pad ends its buttons
	// with a hat: up, right, down, left.
	Standard bool
	// Copy is set for a pad that is like a real one instead. It has RawButtons
	// and RawAxes, no hat, and standard controls that are apart from those.
	Copy                bool
	RawButtons, RawAxes int
	// Real is set for a pad that the engine has by itself.
	Real bool `json:"-"`
	PadValues
}

// PadValues has buttons from 0 to 1, and axes from -1 to 1.
type PadValues struct {
	Buttons [keys.RawPadButtons]float64
	Axes    [keys.RawPadAxes]float64
	// These are a Copy's.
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

// PadControl is a button, or else an axis, of a pad.
type PadControl struct {
	Axis  bool
	Index int
	// Standard picks it from the standard layout, which matters only for a Copy.
	Standard bool
}

// pad is a Pad with its timing.
type pad struct {
	Pad
	left map[PadControl]int64 // Ticks until a control returns to rest.
	// shown is the pad as the game last saw it.
	shown Pad
}

// Value returns where the position of a control is kept.
func (p *Pad) Value(c PadControl) *float64 {
	switch apart := p.Copy && c.Standard; {
	case apart && c.Axis:
		return &p.StandardAxes[c.Index]
	case apart:
		return &p.StandardButtons[c.Index]
	case c.Axis:
		return &p.Axes[c.Index]
	}
	return &p.Buttons[c.Index]
}

func (d *Devices) pad(id int) *pad {
	if i := slices.IndexFunc(d.pads, func(p *pad) bool { return p.ID == id }); i >= 0 {
		return d.pads[i]
	}
	return nil
}

// Pads returns the connected pads, in the order that they were connected.
func (d *Devices) Pads() (pads []Pad) {
	for _, p := range d.pads {
		pads = append(pads, p.Pad)
	}
	return pads
}

func (d *Devices) disconnect(id int) {
	d.pads = slices.DeleteFunc(d.pads, func(p *pad) bool { return p.ID == id })
}

func (d *Devices) setPad(id int, c PadControl, value float64, ticks int64) {
	p := d.pad(id)
	if p == nil {
		return
	}
	switch c.Standard = c.Standard && p.Copy; {
	case !c.Axis && value == 0 && *p.Value(c) != 0 && *p.shown.Value(c) == 0:
		p.left[c] = 1
	case ticks > 0:
		*p.Value(c), p.left[c] = value, ticks
	default:
		*p.Value(c) = value
		delete(p.left, c)
	}
}

func (d *Devices) mergePads(s *Snapshot) {
	s.Pads = slices.DeleteFunc(s.Pads, func(actual Pad) bool { return d.pad(actual.ID) != nil })
	for _, p := range d.pads {
		s.Pads, p.shown = append(s.Pads, p.Pad), p.Pad
		for c := range p.left {
			if p.left[c]--; p.left[c] == 0 {
				*p.Value(c) = 0
				delete(p.left, c)
			}
		}
	}
}
