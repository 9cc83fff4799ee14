package explore

import (
	"slices"

	"github.com/ebipilot/ebipilot/rpc"
)

// This file says where a game that has played one plan can go on with another.

// isHold reports whether the game's devices count an action's ticks down by themselves. A restored copy
// goes on with such an action, and giving it again changes only when it ends.
func (a action) isHold() bool {
	return a.Kind == keyKind || a.Kind == clickKind || a.Kind == padKind || a.Kind == axisKind
}

// agreesFor returns for how many ticks a game that plays p could as well be playing another plan.
// The holds that are under way then may end at other ticks.
func (p plan) agreesFor(other plan) int64 {
	ticks := min(p.Ticks, other.Ticks)
	shared := min(len(p.Actions), len(other.Actions))
	for i, a := range p.Actions[:shared] {
		b := other.Actions[i]
		if a == b {
			continue
		}
		shorter := min(a.Ticks, b.Ticks)
		b.Ticks = a.Ticks
		if a != b || !a.isHold() {
			return min(ticks, a.At, b.At)
		}
		ticks = min(ticks, a.At+max(shorter-1, 0), p.nextUse(i))
	}
	return min(ticks, p.startOf(shared), other.startOf(shared))
}

// nextUse returns when the next action starts that may work the same control as action i, and so end its hold.
func (p plan) nextUse(i int) int64 {
	later := p.Actions[i+1:]
	if n := slices.IndexFunc(later, func(a action) bool { return a.Name == p.Actions[i].Name }); n >= 0 {
		return later[n].At
	}
	return p.Ticks
}

// retimed returns the verbs that make the holds of a game that has played p end as those of another plan do.
// The two must agree for all of p.
func (p plan) retimed(other plan) []rpc.Gesture {
	var verbs []rpc.Gesture
	wanted := other.gesturesIn(0, p.Ticks)
	for i, given := range p.gesturesIn(0, p.Ticks) {
		g := wanted[i]
		if g == given {
			continue
		}
		g.Ticks -= p.Ticks - g.At
		// The cursor may have moved on since a click.
		g.Hover = true
		verbs = append(verbs, g.verb(true))
	}
	return verbs
}

// restBy returns the last tick, no later than a given one, at which no finger or drag is under way.
// A restored copy would not carry those on.
func (p plan) restBy(tick int64) int64 {
	for _, a := range slices.Backward(p.until(tick).Actions) {
		isCarriedOn := a.Kind.usesFinger() || a.Kind == dragKind
		if isCarriedOn && a.At < tick && a.At+gesture(a).duration() > tick {
			tick = a.At
		}
	}
	return tick
}
