package journal

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Real is how the real devices differed in a tick from having been left alone.
type Real struct {
	Switches map[virtual.Control]virtual.Switch `json:"switches,omitempty"`
	Cursor   *[2]float64                        `json:"cursor,omitempty"`
	Wheel    *[2]float64                        `json:"wheel,omitempty"`
	Chars    string                             `json:"chars,omitempty"`
	Locks    *[2]bool                           `json:"locks,omitempty"` // Caps and Num.
	Pads     *[]virtual.Pad                     `json:"pads,omitempty"`
	Dropped  []string                           `json:"dropped,omitempty"`
	Closing  bool                               `json:"closing,omitempty"`
	Focus    virtual.Focus                      `json:"focus,omitempty"`
}

// Untouched is what a game with no real devices gets from them.
func Untouched() virtual.Snapshot {
	return virtual.Snapshot{NumLock: true, Focus: virtual.Focused}
}

// Tracker follows the real devices from tick to tick, for writing or for playing.
type Tracker struct {
	// rest is what the next tick has if nothing is touched.
	rest virtual.Snapshot
}

// NewTracker starts with the devices untouched.
func NewTracker() *Tracker { return &Tracker{Untouched()} }

// Note takes the next tick's real input, and returns nil if nothing was touched.
func (t *Tracker) Note(s *virtual.Snapshot) *Real {
	rest := &t.rest
	samePads := slices.EqualFunc(s.Pads, rest.Pads, func(a, b virtual.Pad) bool {
		a.Real = b.Real
		return a == b
	})
	sameSwitches := s.Keys == rest.Keys && s.Buttons == rest.Buttons
	moved, turned := s.CursorX != rest.CursorX || s.CursorY != rest.CursorY, s.WheelX != 0 || s.WheelY != 0
	locked := s.CapsLock != rest.CapsLock || s.NumLock != rest.NumLock
	if samePads && sameSwitches && !moved && !turned && !locked && s.Focus == rest.Focus && !s.Closing && len(s.Chars)+len(s.Dropped) == 0 {
		return nil
	}

	r := &Real{Switches: map[virtual.Control]virtual.Switch{}, Chars: string(s.Chars), Dropped: slices.Clone(s.Dropped), Closing: s.Closing}
	for c := range virtual.Control(virtual.ControlCount) {
		if *s.Switch(c) != *rest.Switch(c) {
			r.Switches[c] = *s.Switch(c)
		}
	}
	if moved {
		r.Cursor = &[2]float64{s.CursorX, s.CursorY}
	}
	if turned {
		r.Wheel = &[2]float64{s.WheelX, s.WheelY}
	}
	if locked {
		r.Locks = &[2]bool{s.CapsLock, s.NumLock}
	}
	if !samePads {
		pads := append([]virtual.Pad{}, s.Pads...)
		r.Pads = &pads
	}
	if s.Focus != rest.Focus {
		r.Focus = s.Focus
	}
	t.keep(r)
	return r
}

// keep takes what lasts of r.
func (t *Tracker) keep(r *Real) {
	for c, state := range r.Switches {
		*t.rest.Switch(c) = state & virtual.Down
	}
	if r.Cursor != nil {
		t.rest.CursorX, t.rest.CursorY = r.Cursor[0], r.Cursor[1]
	}
	if r.Locks != nil {
		t.rest.CapsLock, t.rest.NumLock = r.Locks[0], r.Locks[1]
	}
	if r.Pads != nil {
		t.rest.Pads = *r.Pads
	}
	if r.Focus != virtual.FocusReal {
		t.rest.Focus = r.Focus
	}
}

// Play sets s to the next tick's real input, given what Note returned for it.
func (t *Tracker) Play(r *Real, s *virtual.Snapshot) {
	if r == nil {
		r = &Real{}
	}
	t.keep(r)
	*s = t.rest
	s.Pads, s.Chars, s.Dropped, s.Closing, s.HideReal = slices.Clone(s.Pads), []rune(r.Chars), slices.Clone(r.Dropped), r.Closing, true
	for c, state := range r.Switches {
		*s.Switch(c) = state
	}
	if r.Wheel != nil {
		s.WheelX, s.WheelY = r.Wheel[0], r.Wheel[1]
	}
}
