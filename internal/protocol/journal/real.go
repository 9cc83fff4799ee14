package journal

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Real is what the real devices did in a tick. It has only what differs from a tick in
// which nobody touched them.
type Real struct {
	Switches map[virtual.Control]virtual.Switch `json:"switches,omitempty"`
	// Cursor and Wheel hold x and y.
	Cursor *[2]float64 `json:"cursor,omitempty"`
	Wheel  *[2]float64 `json:"wheel,omitempty"`
	Chars  string      `json:"chars,omitempty"`
	// Locks holds Caps Lock and Num Lock.
	Locks *[2]bool `json:"locks,omitempty"`
	// Pads is nil if no gamepad changed, and points to an empty list if the last one left.
	Pads    *[]virtual.Pad `json:"pads,omitempty"`
	Dropped []string       `json:"dropped,omitempty"`
	Closing bool           `json:"closing,omitempty"`
	Focus   virtual.Focus  `json:"focus,omitempty"`
}

// Untouched returns the real input of a game that has no real devices.
func Untouched() virtual.Snapshot {
	return virtual.Snapshot{NumLock: true, Focus: virtual.Focused}
}

// Tracker follows the real devices from tick to tick. Note turns their input into changes
// for the journal, and Play turns those back into input. Only one goroutine may use it.
type Tracker struct {
	// idle is the input of the next tick if nobody touches anything: held keys stay down, and
	// the cursor stays where it is.
	idle virtual.Snapshot
}

// NewTracker returns a tracker of devices that nobody has touched.
func NewTracker() *Tracker { return &Tracker{idle: Untouched()} }

// Note takes the next tick's real input, and returns what has changed, or nil if nothing has.
// It runs on every tick, so it allocates only if something has.
func (t *Tracker) Note(s *virtual.Snapshot) *Real {
	idle := &t.idle
	switched := s.Keys != idle.Keys || s.Buttons != idle.Buttons
	moved := s.CursorX != idle.CursorX || s.CursorY != idle.CursorY
	scrolled := s.WheelX != 0 || s.WheelY != 0
	locksChanged := s.CapsLock != idle.CapsLock || s.NumLock != idle.NumLock
	padsChanged := !slices.EqualFunc(s.Pads, idle.Pads, samePad)
	focusChanged := s.Focus != idle.Focus
	hasEvents := len(s.Chars) > 0 || len(s.Dropped) > 0 || s.Closing
	touched := switched || moved || scrolled || locksChanged || padsChanged || focusChanged || hasEvents
	if !touched {
		return nil
	}

	change := &Real{
		Switches: changedSwitches(idle, s),
		Chars:    string(s.Chars),
		Dropped:  slices.Clone(s.Dropped),
		Closing:  s.Closing,
	}
	if moved {
		change.Cursor = &[2]float64{s.CursorX, s.CursorY}
	}
	if scrolled {
		change.Wheel = &[2]float64{s.WheelX, s.WheelY}
	}
	if locksChanged {
		change.Locks = &[2]bool{s.CapsLock, s.NumLock}
	}
	if padsChanged {
		// The list must not be nil, which would be written as null and read as no change.
		pads := append([]virtual.Pad{}, s.Pads...)
		change.Pads = &pads
	}
	if focusChanged {
		change.Focus = s.Focus
	}
	t.remember(change)
	return change
}

// samePad compares two pads but for their field Real, which the journal does not store.
func samePad(a, b virtual.Pad) bool {
	a.Real = b.Real
	return a == b
}

// changedSwitches returns the keys and buttons of after that differ from those of before.
func changedSwitches(before, after *virtual.Snapshot) map[virtual.Control]virtual.Switch {
	changed := map[virtual.Control]virtual.Switch{}
	for c := range virtual.Control(virtual.ControlCount) {
		if state := *after.Switch(c); state != *before.Switch(c) {
			changed[c] = state
		}
	}
	return changed
}

// remember updates t.idle with the parts of a change that outlast its tick.
func (t *Tracker) remember(change *Real) {
	for c, state := range change.Switches {
		*t.idle.Switch(c) = state & virtual.Down
	}
	if change.Cursor != nil {
		t.idle.CursorX, t.idle.CursorY = change.Cursor[0], change.Cursor[1]
	}
	if change.Locks != nil {
		t.idle.CapsLock, t.idle.NumLock = change.Locks[0], change.Locks[1]
	}
	if change.Pads != nil {
		t.idle.Pads = *change.Pads
	}
	if change.Focus != virtual.FocusReal {
		t.idle.Focus = change.Focus
	}
}

// Play sets s to the next tick's real input, given what Note returned for that tick.
func (t *Tracker) Play(change *Real, s *virtual.Snapshot) {
	if change == nil {
		change = &Real{}
	}
	t.remember(change)
	*s = t.idle
	s.Pads = slices.Clone(t.idle.Pads)
	// The devices that are plugged in during a replay must not reach the game.
	s.HideReal = true

	// These last for this tick only.
	s.Chars = []rune(change.Chars)
	s.Dropped = slices.Clone(change.Dropped)
	s.Closing = change.Closing
	for c, state := range change.Switches {
		*s.Switch(c) = state
	}
	if change.Wheel != nil {
		s.WheelX, s.WheelY = change.Wheel[0], change.Wheel[1]
	}
}
