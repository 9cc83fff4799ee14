// Package virtual holds the virtual input devices, and the rules by which they
// merge with the real ones.
package virtual

import (
	"cmp"
	"unicode"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Control names one key or mouse button of the virtual devices.
type Control int

// Key returns the control for a key.
func Key(k keys.Key) Control { return Control(k) }

// ControlCount is the number of controls.
const ControlCount = keys.Count + keys.ButtonCount

// Button returns the control for a mouse button.
func Button(b keys.Button) Control { return Control(keys.Count + int(b)) }

// Devices is a virtual keyboard, mouse, touch screen, window and set of gamepads.
// What is done to it between two ticks reaches the game, in order, on the second.
// The zero value is ready for use. Only the game loop's goroutine may call its methods.
type Devices struct {
	// Log, if set, is told of everything that is done to the devices.
	Log func(Op)

	virtual [ControlCount]Switch // What the next tick will report.
	left    [ControlCount]int64  // Ticks until a hold ends; 0 for no hold.
	shown   [ControlCount]Switch // What the game saw on the last tick.

	cursorSet        bool
	cursorX, cursorY float64
	wheelX, wheelY   float64

	// typed lists this tick's key presses, to be turned into characters.
	typed []stroke
	// The virtual lock keys flip whatever state the real keyboard is in.
	capsFlipped, numFlipped bool
	setCaps, setNum         *bool // What they are to be after this tick's presses.

	fingers []finger
	pads    []*pad
	dropped []string
	closing bool
	focus   Focus
	view    View
}

// stroke is a key press with the virtual modifiers that were down for it, or
// else a character that no key accounts for.
type stroke struct {
	char            rune
	key             keys.Key
	shift, shortcut bool
}

func (d *Devices) press(c Control) {
	if d.virtual[c]&Down != 0 {
		return
	}
	d.virtual[c] |= Down | Pressed
	if c < keys.Count {
		shift, shortcut := modifiers(d.virtual[:keys.Count])
		d.typed = append(d.typed, stroke{key: keys.Key(c), shift: shift, shortcut: shortcut})
	}
}

func (d *Devices) release(c Control) {
	d.left[c] = 0
	if d.virtual[c]&Down != 0 {
		d.virtual[c] = d.virtual[c]&^Down | Released
	}
}

func (d *Devices) hold(c Control, ticks int64) {
	d.press(c)
	d.left[c] = ticks
}

func (d *Devices) typeChar(char rune, with []keys.Key) {
	typed := len(d.typed)
	for _, k := range with {
		if d.virtual[k]&Down == 0 {
			d.hold(Key(k), 1)
		}
	}
	if d.typed = d.typed[:typed]; unicode.IsPrint(char) {
		d.typed = append(d.typed, stroke{char: char})
	}
}

func (d *Devices) releaseAll() {
	d.releaseSwitches()
	d.fingers = d.fingers[:0]
	for _, p := range d.pads {
		p.PadValues = PadValues{}
		clear(p.left)
	}
}

func (d *Devices) releaseSwitches() {
	for c := range Control(ControlCount) {
		d.release(c)
	}
}

// Cursor returns the injected position, if there is one.
func (d *Devices) Cursor() (x, y float64, set bool) { return d.cursorX, d.cursorY, d.cursorSet }

// View returns the parts of the view that have been set.
func (d *Devices) View() View { return d.view }

// Merge turns s from what the real devices did in a tick into what the game
// is to see, and moves the virtual devices on by that tick.
func (d *Devices) Merge(s *Snapshot, mode inputmode.Mode) {
	switch mode {
	case inputmode.InjectionOnly:
		*s = Snapshot{Chars: s.Chars[:0], Touches: s.Touches, Pads: s.Pads[:0], NumLock: true, Closing: s.Closing, Focus: s.Focus, HideReal: true}
	case inputmode.Passthrough:
		*d = Devices{Log: d.Log, shown: d.shown, view: d.view}
	case inputmode.InjectionFallback:
	}

	d.typeInto(s)
	if !s.AtRest() || d.virtual != [ControlCount]Switch{} || d.shown != [ControlCount]Switch{} {
		for c := range Control(ControlCount) {
			if actual := s.Switch(c); *actual|d.virtual[c]|d.shown[c] != 0 {
				*actual = d.merge(c, *actual)
			}
		}
	}
	if d.cursorSet {
		s.CursorX, s.CursorY = d.cursorX, d.cursorY
	}
	s.WheelX += d.wheelX
	s.WheelY += d.wheelY
	d.wheelX, d.wheelY = 0, 0

	d.mergeTouches(s)
	d.mergePads(s)
	s.Dropped, s.Closing, s.Focus = append(s.Dropped, d.dropped...), s.Closing || d.closing, cmp.Or(d.focus, s.Focus)
	d.dropped, d.closing = nil, false
}

// merge wires a virtual and a real switch in parallel. Edges come from the
// combined level, so each fires once whichever side caused it, also across a
// change of mode.
func (d *Devices) merge(c Control, actual Switch) Switch {
	virtual, before := d.virtual[c], d.shown[c]
	out := (virtual | actual) & Down
	switch {
	case out != 0 && before&Down == 0:
		out |= Pressed
	case out == 0 && before&Down != 0:
		out |= Released
	}
	// Two edges in one tick leave the level as it was. They show unless the
	// other side held the switch down throughout.
	const bounce = Pressed | Released
	if virtual&bounce == bounce && actual != Down || actual&bounce == bounce && virtual != Down {
		out |= bounce
	}
	d.shown[c] = out

	d.virtual[c] &= Down
	if d.left[c] == 1 {
		d.release(c)
	} else if d.left[c] > 1 {
		d.left[c]--
	}
	return out
}

// typeInto adds the characters and lock changes of the virtual key presses to
// s, which still holds the real keyboard's state.
func (d *Devices) typeInto(s *Snapshot) {
	realShift, realShortcut := modifiers(s.Keys[:])
	realChars := len(s.Chars)
	for _, st := range d.typed {
		if st.char != 0 {
			s.Chars = append(s.Chars, st.char)
			continue
		}
		if s.Keys[st.key] == Down {
			continue // The real key is held, so this was no press.
		}
		d.capsFlipped = d.capsFlipped != (st.key == keys.CapsLock)
		d.numFlipped = d.numFlipped != (st.key == keys.NumLock)
		char := st.key.Char(keys.Modifiers{
			Shift:    st.shift || realShift,
			CapsLock: s.CapsLock != d.capsFlipped,
			NumLock:  s.NumLock != d.numFlipped,
		})
		if char != 0 && !st.shortcut && !realShortcut {
			s.Chars = append(s.Chars, char)
		}
	}
	d.typed, s.Typed = d.typed[:0], s.Chars[realChars:]
	if d.setCaps != nil {
		d.capsFlipped = *d.setCaps != s.CapsLock
	}
	if d.setNum != nil {
		d.numFlipped = *d.setNum != s.NumLock
	}
	d.setCaps, d.setNum = nil, nil
	s.CapsLock = s.CapsLock != d.capsFlipped
	s.NumLock = s.NumLock != d.numFlipped
}

// modifiers reports whether Shift is down, and whether Control or Alt is,
// which makes a key press a shortcut that types nothing.
func modifiers(board []Switch) (shift, shortcut bool) {
	shift = (board[keys.ShiftLeft]|board[keys.ShiftRight])&Down != 0
	shortcut = (board[keys.ControlLeft]|board[keys.ControlRight]|board[keys.AltLeft]|board[keys.AltRight])&Down != 0
	return shift, shortcut
}
