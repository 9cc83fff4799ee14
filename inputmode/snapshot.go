package inputmode

import "github.com/ebipilot/ebipilot/internal/ingame/keys"

// Switch is what one key or button did in a tick.
type Switch uint8

// A switch has both edges when it went down and up, or up and down, within
// one tick; Down then tells which came last.
const (
	Down     Switch = 1 << iota // It is down at the end of the tick.
	Pressed                     // It went down during the tick.
	Released                    // It went up during the tick.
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
}
