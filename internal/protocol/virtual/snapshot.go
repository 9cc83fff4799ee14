package virtual

import "github.com/ebipilot/ebipilot/internal/protocol/keys"

// Focus says whether the game's window is to seem focused.
type Focus uint8

// The kinds of focus. FocusReal leaves it to the real window.
const (
	FocusReal Focus = iota
	Focused
	Blurred
)

// Composition is a change to the text that the input method has not committed yet.
type Composition struct {
	// Text is all of that text. It is empty if the composition is cancelled.
	Text string
	// Delivered is set by the engine's adapter once a text field has been given the change.
	Delivered bool
}

// Snapshot is one tick's input, in terms that hold for every engine version.
// Keys and buttons are indexed by the engine's own constants.
type Snapshot struct {
	Keys    [keys.Count]Switch
	Buttons [keys.ButtonCount]Switch

	CursorX, CursorY float64
	WheelX, WheelY   float64
	Chars            []rune

	CapsLock, NumLock bool

	// RealPads has the ids of the real gamepads.
	RealPads []int
	// Pads has the virtual gamepads. It needs to have the real ones only if the game keeps
	// a journal.
	Pads []Pad
	// Dropped has the absolute paths of the files that were dropped on the window.
	Dropped []string
	// Closing is true if the window's close button was pressed.
	Closing bool
	Focus   Focus

	// The engine's adapter fills the fields above, and the agent fills those below.

	// Typed has those of Chars that were injected.
	Typed []rune
	// Composition is nil unless the virtual input method reports one, which comes after Chars.
	Composition *Composition
	// Touches has the virtual fingers.
	Touches []Touch
	// HideReal is true if the game is to have no gamepads or touches but those listed here.
	HideReal bool
}

// dropRealInput removes what the real input devices did. It keeps the window's focus and close
// button, and reuses the memory of the lists.
func (s *Snapshot) dropRealInput() {
	*s = Snapshot{
		Chars:    s.Chars[:0],
		NumLock:  true,
		Pads:     s.Pads[:0],
		Closing:  s.Closing,
		Focus:    s.Focus,
		Touches:  s.Touches,
		HideReal: true,
	}
}

// Switch returns a pointer to the state of a key or a button.
func (s *Snapshot) Switch(c Control) *Switch {
	if c < keys.Count {
		return &s.Keys[c]
	}
	return &s.Buttons[c-keys.Count]
}

// AtRest reports whether no key or button is down or has moved.
func (s *Snapshot) AtRest() bool {
	return s.Keys == [keys.Count]Switch{} && s.Buttons == [keys.ButtonCount]Switch{}
}
