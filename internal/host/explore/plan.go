package explore

import (
	"cmp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// kind is a way to give input.
type kind string

// The kinds. They are stored.
const (
	keyKind   kind = "key"
	clickKind kind = "click"
	moveKind  kind = "move"
	dragKind  kind = "drag"
	wheelKind kind = "wheel"
	tapKind   kind = "tap"
	swipeKind kind = "swipe"
	typeKind  kind = "type"
	padKind   kind = "pad"
	axisKind  kind = "axis"
)

// control is something to work: a kind, and which of that kind.
type control struct {
	Kind kind   `json:"kind"`
	Name string `json:"name,omitempty"`
}

// action is one input.
type action struct {
	control
	// At is how many ticks have run when it starts, and Ticks how long it is held.
	At    int64 `json:"at"`
	Ticks int64 `json:"ticks,omitempty"`

	From rpc.Point `json:"from,omitzero"`
	To   rpc.Point `json:"to,omitzero"`
	// Hover moves the cursor a tick before a click.
	Hover bool    `json:"hover,omitempty"`
	Value float64 `json:"value,omitempty"`
	// Text is what is typed, or what was aimed at.
	Text string `json:"text,omitempty"`
}

// part is one verb of an action, with the ticks that the verb takes.
type part struct {
	at, ticks int64
	// verb returns it, as one that waits for those ticks or not.
	verb func(async bool) rpc.Gesture
}

func (a action) parts() []part {
	one := func(ticks int64, verb func(async bool) rpc.Gesture) []part { return []part{{a.At, ticks, verb}} }
	move := one(1, func(async bool) rpc.Gesture { return rpc.Mouse{X: &a.From.X, Y: &a.From.Y, Async: async} })
	switch a.Kind {
	case keyKind:
		return one(a.Ticks+1, func(async bool) rpc.Gesture { return rpc.Input{Key: a.Name, DurationTicks: a.Ticks, Async: async} })
	case clickKind:
		if a.Hover {
			return append(move, part{a.At + 1, a.Ticks + 1, func(async bool) rpc.Gesture { return rpc.Mouse{Button: a.Name, DurationTicks: a.Ticks, Async: async} }})
		}
		return one(a.Ticks+1, func(async bool) rpc.Gesture {
			return rpc.Mouse{X: &a.From.X, Y: &a.From.Y, Button: a.Name, DurationTicks: a.Ticks, Async: async}
		})
	case moveKind:
		return move
	case dragKind:
		return one(a.Ticks+2, func(async bool) rpc.Gesture {
			return rpc.Drag{From: &a.From, To: &a.To, Ticks: a.Ticks, Button: a.Name, Async: async}
		})
	case wheelKind:
		return one(1, func(async bool) rpc.Gesture { return rpc.Wheel{Y: a.Value, Async: async} })
	case tapKind:
		return one(a.Ticks+1, func(async bool) rpc.Gesture { return rpc.Touch{From: &a.From, DurationTicks: a.Ticks, Async: async} })
	case swipeKind:
		return one(a.Ticks+2, func(async bool) rpc.Gesture { return rpc.Touch{From: &a.From, To: &a.To, Ticks: a.Ticks, Async: async} })
	case typeKind:
		return one(1, func(async bool) rpc.Gesture { return rpc.Type{Text: a.Text, AtOnce: true, Async: async} })
	// A pad's verb that waits would give a new pad a tick of its own, so these never do.
	case padKind:
		return one(forever, func(bool) rpc.Gesture { return rpc.Gamepad{Button: a.Name, DurationTicks: a.Ticks, Async: true} })
	case axisKind:
		return one(forever, func(bool) rpc.Gesture {
			return rpc.Gamepad{Action: rpc.Hold, Axis: a.Name, Value: &a.Value, DurationTicks: a.Ticks, Async: true}
		})
	}
	return nil
}

const forever = 1 << 40

// plan is a run's input, in the order that it starts, and how many ticks it lasts.
type plan struct {
	Actions []action `json:"actions"`
	Ticks   int64    `json:"ticks"`
}

// until returns the plan of the first ticks.
func (p plan) until(ticks int64) plan {
	n, _ := slices.BinarySearchFunc(p.Actions, ticks, func(a action, at int64) int { return cmp.Compare(a.At, at) })
	return plan{slices.Clip(p.Actions[:n]), ticks}
}

// partsIn returns those that start from one tick and before another, in order.
func (p plan) partsIn(from, to int64) (parts []part) {
	// No part comes more than a tick after its action's start.
	for _, a := range p.until(to).Actions[len(p.until(from-1).Actions):] {
		parts = append(parts, slices.DeleteFunc(a.parts(), func(p part) bool { return p.at < from || p.at >= to })...)
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(a.at, b.at) })
	return parts
}

// events returns those parts as a timeline that starts at from.
func (p plan) events(from, to int64) (events rpc.Schedule) {
	for _, part := range p.partsIn(from, to) {
		events = append(events, rpc.Scheduled{At: part.at - from, Input: part.verb(false)})
	}
	return events
}

// steps returns the plan as a script has it. An input waits for its own end, unless the next comes first.
func (p plan) steps() (steps []catalog.Params) {
	now, parts := int64(0), p.partsIn(0, p.Ticks)
	runTo := func(tick int64) {
		if tick > now {
			steps = append(steps, rpc.Step{Ticks: tick - now})
		}
		now = tick
	}
	for i, part := range parts {
		next := p.Ticks
		if i+1 < len(parts) {
			next = parts[i+1].at
		}
		runTo(part.at)
		async := part.at+part.ticks > next
		if steps = append(steps, part.verb(async)); !async {
			now += part.ticks
		}
	}
	runTo(p.Ticks)
	return steps
}

// longestHold bounds the holds that are made up.
const longestHold = 500

// busy reports whether a control cannot be worked at a tick after all of the plan's
// actions: it is down or only just up, or the same pointer is doing something else.
func (p plan) busy(c control, at int64) bool {
	finger := func(k kind) bool { return k == tapKind || k == swipeKind }
	mouse := func(k kind) bool { return k == clickKind || k == moveKind || k == dragKind }
	for _, a := range slices.Backward(p.Actions) {
		if a.At+longestHold+3 < at {
			break
		}
		same := a.control == c || finger(a.Kind) && finger(c.Kind) || a.Kind == dragKind && mouse(c.Kind)
		if same && a.At+a.Ticks+2 > at {
			return true
		}
	}
	return false
}

// released returns the plan with every hold over by its end. Up to there it plays the same.
func (p plan) released() plan {
	p.Actions = slices.Clone(p.Actions)
	for i, a := range p.Actions {
		if a.Kind != dragKind && a.Kind != swipeKind {
			p.Actions[i].Ticks = min(a.Ticks, p.Ticks-a.At)
		}
	}
	return p
}
