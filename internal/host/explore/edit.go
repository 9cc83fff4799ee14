package explore

import (
	"cmp"
	"slices"
)

// shorter reports whether p is the simpler plan: it has fewer actions, or else fewer ticks, or else shorter holds.
func (p plan) shorter(other plan) bool {
	if len(p.Actions) != len(other.Actions) {
		return len(p.Actions) < len(other.Actions)
	}
	if p.Ticks != other.Ticks {
		return p.Ticks < other.Ticks
	}
	return p.heldTicks() < other.heldTicks()
}

// heldTicks returns the total length of the plan's holds. A hover counts as one tick.
func (p plan) heldTicks() int64 {
	var ticks int64
	for _, a := range p.Actions {
		ticks += a.Ticks
		if a.Hover {
			ticks++
		}
	}
	return ticks
}

// startOf returns when action i starts, or when the plan ends if there is no such action.
func (p plan) startOf(i int) int64 {
	if i >= len(p.Actions) {
		return p.Ticks
	}
	return p.Actions[i].At
}

// controls returns the controls that the plan uses, the commonest first.
func (p plan) controls() []control {
	var controls []control
	uses := map[control]int{}
	for _, a := range p.Actions {
		if uses[a.control] == 0 {
			controls = append(controls, a.control)
		}
		uses[a.control]++
	}
	slices.SortStableFunc(controls, func(a, b control) int { return cmp.Compare(uses[b], uses[a]) })
	return controls
}

// holdsOf returns the indexes of the actions that use a key, a pad's button or an axis.
// It returns none for any other control, since uses that have a position or a text cannot be merged.
func (p plan) holdsOf(c control) []int {
	if c.Kind != keyKind && c.Kind != padKind && c.Kind != axisKind {
		return nil
	}
	var indexes []int
	for i, a := range p.Actions {
		if a.control == c {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// without returns the plan without the actions for which drop returns true. The rest keep their times.
func (p plan) without(drop func(i int, a action) bool) plan {
	rest := plan{Ticks: p.Ticks}
	for i, a := range p.Actions {
		if !drop(i, a) {
			rest.Actions = append(rest.Actions, a)
		}
	}
	return rest
}

// withoutTicks returns the plan with the ticks between from and to cut out, along with the actions that start in them.
// A hold that spans the cut is that much shorter, but lasts at least a tick.
func (p plan) withoutTicks(from, to int64) plan {
	shift := func(tick int64) int64 {
		cutBefore := max(0, min(tick, to)-from)
		return tick - cutBefore
	}
	rest := p.without(func(_ int, a action) bool { return a.At >= from && a.At < to })
	for i, a := range rest.Actions {
		start := shift(a.At)
		end := shift(a.At + a.Ticks)
		rest.Actions[i].At = start
		rest.Actions[i].Ticks = max(min(a.Ticks, 1), end-start)
	}
	rest.Ticks = shift(p.Ticks)
	return rest
}

// withChange returns the plan with action i changed.
func (p plan) withChange(i int, change func(*action)) plan {
	p.Actions = slices.Clone(p.Actions)
	change(&p.Actions[i])
	return p
}

// withMergedHolds returns the plan with one long hold in place of a control's uses from action first to action last.
func (p plan) withMergedHolds(first, last int) plan {
	held := p.Actions[first].control
	end := p.Actions[last].At + p.Actions[last].Ticks
	merged := p.withChange(first, func(a *action) { a.Ticks = end - a.At })
	return merged.without(func(i int, a action) bool { return i > first && i <= last && a.control == held })
}

// endingInTaps returns the plan with count quick taps of action i's control in place of that action and all after it.
func (p plan) endingInTaps(i, count int) plan {
	// A tap is a tick down and a tick up.
	const tapPeriod = 2
	tap := p.Actions[i]
	tap.Ticks = 1
	tapped := p.until(tap.At).released()
	for range count {
		tap.At = tapped.Ticks
		tapped.Actions = append(tapped.Actions, tap)
		tapped.Ticks += tapPeriod
	}
	return tapped
}
