package virtual

import (
	"slices"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// stroke is a change to the input method's composition, a character that is typed as it is, or a
// key press whose character is worked out when the tick starts.
type stroke struct {
	// composition is nil for the other two kinds.
	composition *Composition
	// char is the character, or 0 for a key press.
	char rune
	key  keys.Key
	// held has the virtual modifiers that were down for the key press.
	held modifiers
}

// modifiers says which of the keys that change a key press are down.
type modifiers struct {
	shift bool
	// shortcut is set for Control or the left Alt, with which a key types nothing.
	shortcut bool
	// altRight is apart from shortcut because some layouts have it as AltGr.
	altRight bool
}

// lock is the virtual side of Caps Lock or Num Lock.
type lock struct {
	// flipped inverts whatever state the real keyboard is in.
	flipped bool
	// requested, if not nil, is the state to have after the next tick's key presses.
	requested *bool
}

// request asks for a state. A nil state leaves any earlier request in place.
func (l *lock) request(state *bool) {
	if state != nil {
		l.requested = state
	}
}

// isOn returns the state that the game sees, given the real keyboard's.
func (l *lock) isOn(realState bool) bool { return realState != l.flipped }

// applyRequest flips the lock, if need be, to the state that was asked for.
func (l *lock) applyRequest(realState bool) {
	if l.requested != nil {
		l.flipped = *l.requested != realState
		l.requested = nil
	}
}

// addStroke notes a press of the virtual key k.
func (d *Devices) addStroke(k keys.Key) {
	d.strokes = append(d.strokes, stroke{key: k, held: modifiersOf(d.switches[:keys.Count])})
}

// silence forgets the strokes of a key, which stays down.
func (d *Devices) silence(c Control) {
	d.strokes = slices.DeleteFunc(d.strokes, func(s stroke) bool {
		return s.composition == nil && s.char == 0 && Key(s.key) == c
	})
}

// typeChar types char, and holds the keys in with for a tick. A character that cannot be
// printed, such as a newline, reaches the game only as its keys.
func (d *Devices) typeChar(char rune, with []keys.Key) {
	earlier := len(d.strokes)
	for _, k := range with {
		if !d.switches[k].isDown() {
			d.hold(Key(k), 1)
		}
	}
	if len(with) > 0 {
		// These keys use up the accent of a dead key that was pressed before.
		d.accents = keys.Accents{}
	}
	// The keys must type nothing themselves.
	d.strokes = d.strokes[:earlier]
	if unicode.IsPrint(char) {
		d.strokes = append(d.strokes, stroke{char: char})
	}
}

// mergeTyping adds the characters, composition and lock changes of the strokes to s, which
// must still hold the real keyboard's state.
func (d *Devices) mergeTyping(s *Snapshot) {
	realChars := len(s.Chars)
	s.Composition = nil
	for _, st := range d.strokes {
		if st.composition != nil {
			s.Composition = st.composition
			continue
		}
		if char := d.playStroke(st, s); char != 0 {
			s.Chars = append(s.Chars, char)
			// The character is committed in place of what was being composed.
			s.Composition = nil
		}
	}
	d.strokes = d.strokes[:0]
	s.Typed = s.Chars[realChars:]

	d.capsLock.applyRequest(s.CapsLock)
	d.numLock.applyRequest(s.NumLock)
	s.CapsLock = d.capsLock.isOn(s.CapsLock)
	s.NumLock = d.numLock.isOn(s.NumLock)
}

// playStroke returns the character that a stroke types, or 0 for none, and flips the lock if
// the stroke is of a lock key. actual is the real keyboard's state.
func (d *Devices) playStroke(st stroke, actual *Snapshot) rune {
	if st.char != 0 {
		return st.char
	}
	if actual.Keys[st.key].heldThroughout() {
		return 0 // The real key is held, so the game sees no press.
	}
	switch st.key {
	case keys.CapsLock:
		d.capsLock.flipped = !d.capsLock.flipped
	case keys.NumLock:
		d.numLock.flipped = !d.numLock.flipped
	}
	actualHeld := modifiersOf(actual.Keys[:])
	if st.held.shortcut || actualHeld.shortcut {
		return 0
	}
	char := d.view.Layout.Char(st.key, keys.Modifiers{
		Shift:    st.held.shift || actualHeld.shift,
		AltRight: st.held.altRight || actualHeld.altRight,
		CapsLock: d.capsLock.isOn(actual.CapsLock),
		NumLock:  d.numLock.isOn(actual.NumLock),
	})
	return d.accents.Next(char)
}

func modifiersOf(keyboard []Switch) modifiers {
	control := keyboard[keys.ControlLeft].isDown() || keyboard[keys.ControlRight].isDown()
	return modifiers{
		shift:    keyboard[keys.ShiftLeft].isDown() || keyboard[keys.ShiftRight].isDown(),
		shortcut: control || keyboard[keys.AltLeft].isDown(),
		altRight: keyboard[keys.AltRight].isDown(),
	}
}
