package inputmode

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/ingame/keys"
)

// Pad is a virtual gamepad as the game is to see it.
type Pad struct {
	ID          int
	Name, SDLID string
	// Standard says that its raw buttons and axes are those of the standard
	// layout, in the engine's order. Any other pad ends its buttons with a hat:
	// up, right, down, left.
	Standard bool
	Buttons  [keys.RawPadButtons]float64 // From 0 to 1.
	Axes     [keys.RawPadAxes]float64    // From -1 to 1.
}

// Counts returns how many of Buttons and Axes the pad has.
func (p *Pad) Counts() (buttons, axes int) {
	if p.Standard {
		return keys.StandardPadButtons, keys.StandardPadAxes
	}
	return keys.RawPadButtons, keys.RawPadAxes
}

// PadControl is a button, or else an axis, of a pad.
type PadControl struct {
	Axis  bool
	Index int
}

// pad is a Pad with its timing.
type pad struct {
	Pad
	left map[PadControl]int64 // Ticks until a control returns to rest.
	// shown is the pad as the game last saw it.
	shown Pad
}

func (p *Pad) value(c PadControl) *float64 {
	if c.Axis {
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

// Connect plugs in a pad, in place of any with its id.
func (d *Devices) Connect(p Pad) {
	d.Disconnect(p.ID)
	d.pads = append(d.pads, &pad{Pad: p, left: map[PadControl]int64{}})
}

// Disconnect unplugs a pad, if there is one with this id.
func (d *Devices) Disconnect(id int) {
	d.pads = slices.DeleteFunc(d.pads, func(p *pad) bool { return p.ID == id })
}

// SetPad moves a control, for ticks ticks or with 0 for good. A button that is
// let go before the game has seen it down is down for one tick.
func (d *Devices) SetPad(id int, c PadControl, value float64, ticks int64) {
	p := d.pad(id)
	switch {
	case p == nil:
	case !c.Axis && value == 0 && *p.value(c) != 0 && *p.shown.value(c) == 0:
		p.left[c] = 1
	case ticks > 0:
		*p.value(c), p.left[c] = value, ticks
	default:
		*p.value(c) = value
		delete(p.left, c)
	}
}

func (d *Devices) mergePads(s *Snapshot) {
	s.Pads = s.Pads[:0]
	for _, p := range d.pads {
		s.Pads, p.shown = append(s.Pads, p.Pad), p.Pad
		for c := range p.left {
			if p.left[c]--; p.left[c] == 0 {
				*p.value(c) = 0
				delete(p.left, c)
			}
		}
	}
}
