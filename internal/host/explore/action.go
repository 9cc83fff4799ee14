package explore

import "github.com/ebipilot/ebipilot/rpc"

const (
	// maxHoldTicks limits the holds that are generated.
	maxHoldTicks = 500
	// settleTicks is how long it takes to press a control, release it, and have the game see that.
	settleTicks = 3
	// endless is the duration of a verb that is never waited for.
	endless = 1 << 40
)

// action is one use of a control. It is stored in corpus.json.
type action struct {
	control
	// At is how many ticks of the plan have run when the action starts.
	At int64 `json:"at"`
	// Ticks is how long the control is held.
	Ticks int64 `json:"ticks,omitempty"`

	// From is the position of the cursor or the finger, and To is where a drag or a swipe ends.
	From rpc.Point `json:"from,omitzero"`
	To   rpc.Point `json:"to,omitzero"`
	// Hover moves the cursor a tick before a click.
	Hover bool `json:"hover,omitempty"`
	// Value is the turn of the wheel, or the position of an axis.
	Value float64 `json:"value,omitempty"`
	// Text is what is typed, or the line of text that the action aims at.
	Text string `json:"text,omitempty"`
}

func (a action) aimsAtText() bool { return a.Text != "" && a.Kind != typeKind }

// gesture is an action, or a part of one, that a single verb can give.
// In a gesture, Hover means that the cursor is already in place.
type gesture action

// gestures splits an action into its verbs. Only a click that hovers has two.
func (a action) gestures() []gesture {
	if a.Kind != clickKind || !a.Hover {
		return []gesture{gesture(a)}
	}
	move := gesture{control: control{Kind: moveKind}, At: a.At, From: a.From}
	press := gesture(a)
	press.At++
	return []gesture{move, press}
}

// duration returns how many ticks the gesture's verb runs if it is waited for.
func (g gesture) duration() int64 {
	switch g.Kind {
	case keyKind, clickKind, tapKind:
		// The release takes a tick.
		return g.Ticks + 1
	case dragKind, swipeKind:
		// The press and the release take a tick each.
		return g.Ticks + 2
	case padKind, axisKind:
		return endless
	default:
		return 1
	}
}

// verb returns the verb that gives the gesture, or nil if its kind is unknown. If async is set the verb runs no ticks.
// A pad's verb is always async, since one that waits would give a newly connected pad a tick of its own.
func (g gesture) verb(async bool) rpc.Gesture {
	switch g.Kind {
	case keyKind:
		return rpc.Input{Key: g.Name, DurationTicks: g.Ticks, Async: async}
	case clickKind:
		mouse := rpc.Mouse{Button: g.Name, DurationTicks: g.Ticks, Async: async}
		if !g.Hover {
			mouse.X = &g.From.X
			mouse.Y = &g.From.Y
		}
		return mouse
	case moveKind:
		return rpc.Mouse{X: &g.From.X, Y: &g.From.Y, Async: async}
	case dragKind:
		return rpc.Drag{From: &g.From, To: &g.To, Ticks: g.Ticks, Button: g.Name, Async: async}
	case wheelKind:
		return rpc.Wheel{Y: g.Value, Async: async}
	case tapKind:
		return rpc.Touch{From: &g.From, DurationTicks: g.Ticks, Async: async}
	case swipeKind:
		return rpc.Touch{From: &g.From, To: &g.To, Ticks: g.Ticks, Async: async}
	case typeKind:
		return rpc.Type{Text: g.Text, AtOnce: true, Async: async}
	case padKind:
		return rpc.Gamepad{Button: g.Name, DurationTicks: g.Ticks, Async: true}
	case axisKind:
		return rpc.Gamepad{Action: rpc.Hold, Axis: g.Name, Value: &g.Value, DurationTicks: g.Ticks, Async: true}
	}
	return nil
}
