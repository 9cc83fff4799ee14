package rpc

import "github.com/ebipilot/ebipilot/internal/protocol/catalog"

// Action is what is done to a key, a button, a finger, a gamepad or the window.
type Action string

// The actions. Each verb's help says which of them it accepts.
const (
	Press       Action = "press"
	Release     Action = "release"
	Hold        Action = "hold"
	Position    Action = "position"
	Reset       Action = "reset"
	DoubleClick Action = "double_click"
	Tap         Action = "tap"
	Move        Action = "move"
	Swipe       Action = "swipe"
	Connect     Action = "connect"
	Disconnect  Action = "disconnect"
	Focus       Action = "focus"
	Blur        Action = "blur"
	Close       Action = "close"
)

// defaultHoldTicks is how long a hold or a tap lasts unless the caller says otherwise.
const defaultHoldTicks = 6

// defaultStrokeTicks is how long a drag or a swipe moves unless the caller says otherwise.
const defaultStrokeTicks = 10

// Gesture is the parameters of a verb that a [Timeline] can schedule: [Input],
// [Type], [Mouse], [Wheel], [Drag], [Touch], [Gamepad], [Drop], [Window] or [ReleaseAll].
type Gesture interface {
	catalog.Params
	isGesture()
}

// withWarning returns the text of a result, and under it any warning.
func withWarning(text string, ack Ack) string {
	if ack.Warning == "" {
		return text
	}
	return text + "\nWarning: " + ack.Warning
}

// gesture is embedded, in place of returns, by the parameters that are a Gesture.
type gesture[R any] struct{ returns[R] }

func (gesture[R]) isGesture() {}
