package virtual

import "github.com/ebipilot/ebipilot/internal/protocol/keys"

// Switch is what one key or button did in a tick.
type Switch uint8

// A switch has both edges when it went down and up, or up and down, within
// one tick; Down then tells which came last.
const (
	Down     Switch = 1 << iota // It is down at the end of the tick.
	Pressed                     // It went down during the tick.
	Released                    // It went up during the tick.
)

// Focus says whether the game's window is to seem focused.
type Focus uint8

// The kinds of focus.
const (
	FocusReal Focus = iota // As the real window is.
	Focused
	Blurred
)

// Snapshot is one tick's input, in terms that hold for every engine version.
// Keys and buttons are indexed by the engine's own constants.
type Snapshot struct {
	Keys    [keys.Count]Switch
	Buttons [keys.ButtonCount]Switch

	CursorX, CursorY float64
	WheelX, WheelY   float64
	Chars            []rune

	CapsLock, NumLock bool

	// RealPads has the ids of the real gamepads. Pads need have those only if
	// the game keeps a journal.
	RealPads []int
	Pads     []Pad
	Dropped  []string // Absolute paths.
	Closing  bool     // The window's close button was pressed.
	Focus    Focus

	// The rest is for the agent to fill.
	Typed    []rune // Those of Chars that were injected.
	Touches  []Touch
	HideReal bool // The game is to have no pads or touches but these.
}

// Switch returns the place of a key or a button.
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
