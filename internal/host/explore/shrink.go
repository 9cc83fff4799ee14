package explore

import (
	"cmp"
	"slices"
)

const (
	// slackTicks is how many ticks longer an edited plan may take to end as the original did.
	slackTicks = 60
	// smallPlanActions is the most actions that a plan may have for the costlier passes to be tried on it.
	smallPlanActions = 24
)

// reproducer plays a plan. It reports whether the plan ends as a finding does, and after how many ticks.
type reproducer func(plan) (ticks int64, same bool)

// shrinker looks for a shorter plan that ends in the same way.
//
// Each pass tries edits of best. Any edit that is kept may also cut off the plan's end, so a pass that walks the
// actions checks its index against best again after each try.
type shrinker struct {
	best       plan
	reproduces reproducer
	timedOut   func() bool
}

// shrink returns the shortest plan that it finds which ends as p does. Unless time runs out, no single action can be
// dropped from that plan, nor two close ones if it is small.
func shrink(p plan, reproduces reproducer, timedOut func() bool) plan {
	s := &shrinker{best: p, reproduces: reproduces, timedOut: timedOut}
	s.dropBeforeRestarts()
	for {
		before := len(s.best.Actions)
		s.dropControls(s.best.controls())
		s.mergeAllHolds()
		s.bunchTaps()
		s.dropChunks()
		s.mergeAdjacentHolds()
		s.dropHolds()
		s.dropPairs()
		if len(s.best.Actions) == before {
			s.simplifyActions()
			s.shortenWaits()
		}
		if len(s.best.Actions) == before {
			return s.best.released()
		}
	}
}

// try plays a candidate. It keeps the candidate and returns true if it ends in the same way and is shorter than best.
func (s *shrinker) try(candidate plan) bool {
	if s.timedOut() || !candidate.shorter(s.best) {
		return false
	}
	candidate.Ticks += slackTicks
	ticks, same := s.reproduces(candidate)
	candidate = candidate.until(ticks)
	if !same || !candidate.shorter(s.best) {
		return false
	}
	s.best = candidate
	return true
}

// isSmall reports whether best is small enough for the costlier passes.
func (s *shrinker) isSmall() bool { return len(s.best.Actions) <= smallPlanActions }

// dropBeforeRestarts drops everything up to a use of a rare control, or else everything since that control's first use.
// Such a control may restart the game, and plans that are cut so far are quick to try.
func (s *shrinker) dropBeforeRestarts() {
	const maxTries = 8
	// A control is rare if at most one action in rareOdds uses it.
	const rareOdds = 10

	whole := s.best
	uses := map[control]int{}
	firstUse := map[control]int64{}
	for _, a := range slices.Backward(whole.Actions) {
		uses[a.control]++
		firstUse[a.control] = a.At
	}
	common := func(_ int, a action) bool { return uses[a.control]*rareOdds > len(whole.Actions) }
	rare := whole.without(common).Actions
	// The rarest come first, and among those the latest.
	slices.SortStableFunc(rare, func(a, b action) int {
		byUses := cmp.Compare(uses[a.control], uses[b.control])
		return cmp.Or(byUses, cmp.Compare(b.At, a.At))
	})
	for _, a := range rare[:min(len(rare), maxTries)] {
		if !s.try(whole.withoutTicks(0, a.At+1)) {
			s.try(whole.withoutTicks(firstUse[a.control], a.At))
		}
	}
}

// dropControls drops every use of some controls. If that fails, it tries each half of them.
func (s *shrinker) dropControls(controls []control) {
	candidate := s.best.without(func(_ int, a action) bool { return slices.Contains(controls, a.control) })
	if s.try(candidate) || len(controls) <= 1 {
		return
	}
	half := len(controls) / 2
	s.dropControls(controls[:half])
	s.dropControls(controls[half:])
}

// mergeAllHolds tries one long hold in place of all of a control's uses, then of the later half, and so on.
func (s *shrinker) mergeAllHolds() {
	for _, c := range s.best.controls() {
		holds := s.best.holdsOf(c)
		for count := len(holds); count > 1; count /= 2 {
			first := holds[len(holds)-count]
			last := holds[len(holds)-1]
			if s.try(s.best.withMergedHolds(first, last)) {
				break
			}
		}
	}
}

// bunchTaps tries a control's remaining uses as quick taps, in place of everything from one of its first uses on.
// A game that counts presses may not care what lies between them.
func (s *shrinker) bunchTaps() {
	const maxTries = 6
	const minTaps = 3
	for _, c := range s.best.controls() {
		holds := s.best.holdsOf(c)
		for n, first := range holds {
			taps := len(holds) - n
			if n == maxTries || taps < minTaps {
				break
			}
			if s.try(s.best.endingInTaps(first, taps)) {
				break
			}
		}
	}
}

// dropChunks drops consecutive actions, as delta debugging does: long chunks first, and the latest of those first.
func (s *shrinker) dropChunks() {
	for size := max(1, len(s.best.Actions)/2); size >= 1; size /= 2 {
		end := len(s.best.Actions)
		for end > 0 {
			s.dropChunk(max(0, end-size), end)
			end = min(end-size, len(s.best.Actions))
		}
	}
}

// dropChunk drops the actions from index start to before end: along with their ticks if it can, and else without.
func (s *shrinker) dropChunk(start, end int) {
	cut := s.best.withoutTicks(s.best.startOf(start), s.best.startOf(end))
	if len(cut.Actions) < len(s.best.Actions) && s.try(cut) {
		return
	}
	s.try(s.best.without(func(i int, _ action) bool { return i >= start && i < end }))
}

// mergeAdjacentHolds tries one hold in place of each two consecutive uses of a control.
func (s *shrinker) mergeAdjacentHolds() {
	for _, c := range s.best.controls() {
		holds := s.best.holdsOf(c)
		for n := len(holds) - 1; n > 0; n-- {
			s.mergePair(holds[n-1], holds[n])
			holds = s.best.holdsOf(c)
			n = min(n, len(holds))
		}
	}
}

// mergePair merges two actions into one hold: without the pause between them if it can, and else with it.
func (s *shrinker) mergePair(first, second int) {
	merged := s.best.withMergedHolds(first, second)
	pauseStart := s.best.Actions[first].At + s.best.Actions[first].Ticks
	pauseEnd := s.best.Actions[second].At
	if pauseStart < pauseEnd && s.try(merged.withoutTicks(pauseStart, pauseEnd)) {
		return
	}
	s.try(merged)
}

// dropHolds drops each hold along with the ticks that it lasts, in which it may only have delayed another input.
func (s *shrinker) dropHolds() {
	if !s.isSmall() {
		return
	}
	for i := len(s.best.Actions) - 1; i >= 0; i-- {
		if a := s.best.Actions[i]; a.Ticks > 1 {
			end := min(a.At+a.Ticks, s.best.Ticks)
			s.try(s.best.withoutTicks(a.At, end))
		}
		i = min(i, len(s.best.Actions))
	}
}

// dropPairs drops two close actions at a time, since one may undo the other, as in a menu.
func (s *shrinker) dropPairs() {
	const maxDistance = 4
	if !s.isSmall() {
		return
	}
	for i := len(s.best.Actions) - 2; i >= 0; i-- {
		for j := i + 1; j <= i+maxDistance && j < len(s.best.Actions); j++ {
			s.try(s.best.without(func(k int, _ action) bool { return k == i || k == j }))
		}
	}
}

// simplifyActions takes the hover out of each click, and makes each hold a tap.
func (s *shrinker) simplifyActions() {
	for i := len(s.best.Actions) - 1; i >= 0; i-- {
		s.try(s.best.withChange(i, func(a *action) { a.Hover = false }))
		if i < len(s.best.Actions) {
			s.try(s.best.withChange(i, func(a *action) { a.Ticks = min(a.Ticks, 1) }))
		}
		i = min(i, len(s.best.Actions))
	}
}

// shortenWaits shortens the wait before the plan's end and before each action.
func (s *shrinker) shortenWaits() {
	for i := len(s.best.Actions); i >= 0; i-- {
		s.shortenWaitBefore(i)
	}
}

// shortenWaitBefore cuts the whole wait before action i, or else halves and then quarters of it for as long as it can.
func (s *shrinker) shortenWaitBefore(i int) {
	const maxDivisor = 4
	const minCutTicks = 2
	divisor := int64(1)
	for divisor <= maxDivisor && i <= len(s.best.Actions) {
		var waitStart int64
		if i > 0 {
			waitStart = s.best.Actions[i-1].At + settleTicks
		}
		waitEnd := s.best.startOf(i)
		cut := (waitEnd - waitStart) / divisor
		if cut < minCutTicks || !s.try(s.best.withoutTicks(waitEnd-cut, waitEnd)) {
			divisor *= 2
		}
	}
}
