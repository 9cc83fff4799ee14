package explore

import (
	"cmp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// releaseTicks is how long after the end of its hold a control can be pressed again.
const releaseTicks = 2

// plan is the input of a run. It is stored in corpus.json.
// Plans share their actions, so a method that changes one works on a copy.
type plan struct {
	// Actions are in the order in which they start.
	Actions []action `json:"actions"`
	// Ticks is how long the plan lasts.
	Ticks int64 `json:"ticks"`
}

// until returns the plan of the first ticks. Appending to its actions does not change p.
func (p plan) until(ticks int64) plan {
	n, _ := slices.BinarySearchFunc(p.Actions, ticks, func(a action, at int64) int { return cmp.Compare(a.At, at) })
	return plan{Actions: slices.Clip(p.Actions[:n]), Ticks: ticks}
}

// actionsIn returns the actions that start at tick from or later, and before tick to.
func (p plan) actionsIn(from, to int64) []action {
	earlier := len(p.until(from).Actions)
	return p.until(to).Actions[earlier:]
}

// startsWith reports whether playing p plays all of prefix first.
func (p plan) startsWith(prefix plan) bool {
	return p.Ticks >= prefix.Ticks && slices.Equal(p.until(prefix.Ticks).Actions, prefix.Actions)
}

// gesturesIn returns, in order, the gestures that start at tick from or later, and before tick to.
func (p plan) gesturesIn(from, to int64) []gesture {
	var gestures []gesture
	// No gesture comes more than a tick after the start of its action.
	for _, a := range p.actionsIn(from-1, to) {
		for _, g := range a.gestures() {
			if g.At >= from && g.At < to {
				gestures = append(gestures, g)
			}
		}
	}
	slices.SortStableFunc(gestures, func(a, b gesture) int { return cmp.Compare(a.At, b.At) })
	return gestures
}

// events returns the input between two ticks as a timeline whose first tick is from.
func (p plan) events(from, to int64) rpc.Schedule {
	var events rpc.Schedule
	for _, g := range p.gesturesIn(from, to) {
		events = append(events, rpc.Scheduled{At: g.At - from, Input: g.verb(false)})
	}
	return events
}

// steps returns the plan as the steps of a script. An input waits for its own end, unless the next starts sooner.
func (p plan) steps() []catalog.Params {
	var steps []catalog.Params
	var now int64
	runUntil := func(tick int64) {
		if tick > now {
			steps = append(steps, rpc.Step{Ticks: tick - now})
		}
		now = tick
	}
	gestures := p.gesturesIn(0, p.Ticks)
	for i, g := range gestures {
		next := p.Ticks
		if i+1 < len(gestures) {
			next = gestures[i+1].At
		}
		runUntil(g.At)
		async := g.At+g.duration() > next
		steps = append(steps, g.verb(async))
		if !async {
			now += g.duration()
		}
	}
	runUntil(p.Ticks)
	return steps
}

// busy reports whether a control cannot be used at a tick that follows all of the plan's actions.
// That is so if it is down or only just released, or if its pointer is doing something else.
func (p plan) busy(c control, at int64) bool {
	for _, a := range slices.Backward(p.Actions) {
		if a.At+maxHoldTicks+settleTicks < at {
			// This action is over however long it was, and so are all the earlier ones.
			break
		}
		sameFinger := a.Kind.usesFinger() && c.Kind.usesFinger()
		cursorDragging := a.Kind == dragKind && c.Kind.usesCursor()
		conflicts := a.control == c || sameFinger || cursorDragging
		if conflicts && a.At+a.Ticks+releaseTicks > at {
			return true
		}
	}
	return false
}

// released returns the plan with every hold over by its end. Up to there it plays the same.
// Drags and swipes stay as they are, since a shorter one would move faster.
func (p plan) released() plan {
	p.Actions = slices.Clone(p.Actions)
	for i, a := range p.Actions {
		if a.Kind != dragKind && a.Kind != swipeKind {
			p.Actions[i].Ticks = min(a.Ticks, p.Ticks-a.At)
		}
	}
	return p
}
