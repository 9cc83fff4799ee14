package explore

import (
	"cmp"
	"slices"
)

// slack is how many ticks longer a changed plan may take to end as it did.
const slack = 60

// few is how many actions a plan may have for the costlier ways to be tried on it.
const few = 24

func (p plan) shorter(q plan) bool {
	held := func(p plan) (ticks int64) {
		for _, a := range p.Actions {
			if ticks += a.Ticks; a.Hover {
				ticks++
			}
		}
		return ticks
	}
	return cmp.Or(cmp.Compare(len(p.Actions), len(q.Actions)), cmp.Compare(p.Ticks, q.Ticks), cmp.Compare(held(p), held(q))) < 0
}

// without returns the plan less some actions. The rest keep their times.
func (p plan) without(drop func(i int, a action) bool) plan {
	q := plan{Ticks: p.Ticks}
	for i, a := range p.Actions {
		if !drop(i, a) {
			q.Actions = append(q.Actions, a)
		}
	}
	return q
}

// skipping returns the plan with some ticks taken out, and what starts in them.
// A hold that spans them is that much shorter.
func (p plan) skipping(from, to int64) plan {
	squeeze := func(tick int64) int64 { return tick - max(0, min(tick, to)-from) }
	q := p.without(func(_ int, a action) bool { return a.At >= from && a.At < to })
	for i, a := range q.Actions {
		q.Actions[i].At = squeeze(a.At)
		q.Actions[i].Ticks = max(min(a.Ticks, 1), squeeze(a.At+a.Ticks)-squeeze(a.At))
	}
	q.Ticks = squeeze(p.Ticks)
	return q
}

// changing returns the plan with one action changed.
func (p plan) changing(i int, change func(*action)) plan {
	p.Actions = slices.Clone(p.Actions)
	change(&p.Actions[i])
	return p
}

// startOf returns when an action starts, or for the one after the last when the plan ends.
func (p plan) startOf(i int) int64 {
	if i >= len(p.Actions) {
		return p.Ticks
	}
	return p.Actions[i].At
}

// shrinker looks for a shorter plan that ends in the same way.
type shrinker struct {
	best plan
	// ends plays a plan, and returns after how many ticks it ends in that way, if it does.
	ends func(plan) (ticks int64, same bool)
	// over reports whether time has run out.
	over func() bool
}

// shrink returns the shortest plan that it finds. No one action, or two of a few, can then be dropped.
func shrink(p plan, ends func(plan) (int64, bool), over func() bool) plan {
	s := &shrinker{p, ends, over}
	s.dropDetours()
	for before := (plan{Ticks: -1}); before.Ticks < 0 || len(s.best.Actions) < len(before.Actions); {
		before = s.best
		s.dropControls()
		s.joinAll()
		s.bunchAll()
		s.dropRuns()
		s.join()
		s.dropHolds()
		s.dropPairs()
		if len(s.best.Actions) == len(before.Actions) {
			s.simplify()
			s.shortenWaits()
		}
	}
	return s.best.released()
}

func (s *shrinker) try(p plan) (better bool) {
	if s.over() || !p.shorter(s.best) {
		return false
	}
	p.Ticks += slack
	ticks, same := s.ends(p)
	if p = p.until(ticks); !same || !p.shorter(s.best) {
		return false
	}
	s.best = p
	return true
}

// dropDetours drops all that comes before a use of a rare control, or else all since its first use.
// Such a one may start the game over, and plans that are cut so are quick to try.
func (s *shrinker) dropDetours() {
	const tries, rarity = 8, 10
	whole, uses, first := s.best, map[control]int{}, map[control]int64{}
	for _, a := range slices.Backward(whole.Actions) {
		uses[a.control], first[a.control] = uses[a.control]+1, a.At
	}
	rare := whole.without(func(_ int, a action) bool { return uses[a.control]*rarity > len(whole.Actions) }).Actions
	// The rarest first, and of those the latest.
	slices.SortStableFunc(rare, func(a, b action) int { return cmp.Or(uses[a.control]-uses[b.control], cmp.Compare(b.At, a.At)) })
	for _, a := range rare[:min(len(rare), tries)] {
		if !s.try(whole.skipping(0, a.At+1)) {
			s.try(whole.skipping(first[a.control], a.At))
		}
	}
}

// controls returns those that the plan works, the commonest first.
func (s *shrinker) controls() (controls []control) {
	uses := map[control]int{}
	for _, a := range s.best.Actions {
		if uses[a.control]++; uses[a.control] == 1 {
			controls = append(controls, a.control)
		}
	}
	slices.SortStableFunc(controls, func(a, b control) int { return uses[b] - uses[a] })
	return controls
}

// dropControls drops all uses of some controls at a time, and then of fewer.
func (s *shrinker) dropControls() {
	var drop func(controls []control)
	drop = func(controls []control) {
		if !s.try(s.best.without(func(_ int, a action) bool { return slices.Contains(controls, a.control) })) && len(controls) > 1 {
			drop(controls[:len(controls)/2])
			drop(controls[len(controls)/2:])
		}
	}
	drop(s.controls())
}

// dropRuns drops actions in a row, long rows first, with their time and then without.
func (s *shrinker) dropRuns() {
	for size := max(1, len(s.best.Actions)/2); size >= 1; size /= 2 {
		for end := len(s.best.Actions); end > 0; end = min(end-size, len(s.best.Actions)) {
			start := max(0, end-size)
			if skipped := s.best.skipping(s.best.startOf(start), s.best.startOf(end)); len(skipped.Actions) == len(s.best.Actions) || !s.try(skipped) {
				s.try(s.best.without(func(i int, _ action) bool { return i >= start && i < end }))
			}
		}
	}
}

// joined returns the plan with one hold in place of a control's uses from action first to last.
func (p plan) joined(first, last int) plan {
	held := p.changing(first, func(a *action) { a.Ticks = p.Actions[last].At + p.Actions[last].Ticks - a.At })
	return held.without(func(i int, a action) bool { return i > first && i <= last && a.control == p.Actions[first].control })
}

func (p plan) usesOf(c control) (uses []int) {
	for i, a := range p.Actions {
		if a.control == c && (c.Kind == keyKind || c.Kind == padKind || c.Kind == axisKind) {
			uses = append(uses, i)
		}
	}
	return uses
}

// joinAll tries one long hold in place of all of a control's uses, or of the later ones.
func (s *shrinker) joinAll() {
	for _, c := range s.controls() {
		uses := s.best.usesOf(c)
		for n := len(uses); n > 1 && !s.try(s.best.joined(uses[len(uses)-n], uses[len(uses)-1])); {
			n /= 2
		}
	}
}

// bunchAll tries all of a control's uses as quick taps, in place of whatever comes
// after one of them. A game that counts presses may not care what lies between.
func (s *shrinker) bunchAll() {
	const tries, apart = 6, 2
	for _, c := range s.controls() {
		uses := s.best.usesOf(c)
		for n := 0; n < min(tries, len(uses)-2); n++ {
			first := s.best.Actions[uses[n]]
			bunched := s.best.until(first.At).released()
			for range uses[n:] {
				first.At, first.Ticks = bunched.Ticks, 1
				bunched.Actions, bunched.Ticks = append(bunched.Actions, first), bunched.Ticks+apart
			}
			if s.try(bunched) {
				break
			}
		}
	}
}

// join tries one hold in place of each two in a row: with the pause between them, and with that taken out.
func (s *shrinker) join() {
	for _, c := range s.controls() {
		for n := len(s.best.usesOf(c)) - 1; n > 0; n = min(n, len(s.best.usesOf(c))) - 1 {
			uses := s.best.usesOf(c)
			first, joined := s.best.Actions[uses[n-1]], s.best.joined(uses[n-1], uses[n])
			if pause, next := first.At+first.Ticks, s.best.Actions[uses[n]].At; pause >= next || !s.try(joined.skipping(pause, next)) {
				s.try(joined)
			}
		}
	}
}

// dropHolds drops each with the time that it lasts, in which it may only have held another input up.
func (s *shrinker) dropHolds() {
	for i := len(s.best.Actions) - 1; i >= 0 && len(s.best.Actions) <= few; i = min(i, len(s.best.Actions)) - 1 {
		if a := s.best.Actions[i]; a.Ticks > 1 {
			s.try(s.best.skipping(a.At, min(a.At+a.Ticks, s.best.Ticks)))
		}
	}
}

// dropPairs drops two at a time, since one may undo the other, as in a menu.
func (s *shrinker) dropPairs() {
	const apart = 4
	for i := len(s.best.Actions) - 2; i >= 0 && len(s.best.Actions) <= few; i-- {
		for j := i + 1; j < min(i+1+apart, len(s.best.Actions)); j++ {
			s.try(s.best.without(func(k int, _ action) bool { return k == i || k == j }))
		}
	}
}

// shortenWaits takes out the time before each action, or else halves and then quarters of it for as long as it can.
func (s *shrinker) shortenWaits() {
	for i := len(s.best.Actions); i >= 0; i-- {
		for share := int64(1); share <= 4 && i <= len(s.best.Actions); {
			from, to := int64(0), s.best.startOf(i)
			if i > 0 {
				from = s.best.Actions[i-1].At + 3 // It takes that long to press, release and be seen to.
			}
			if cut := (to - from) / share; cut < 2 || !s.try(s.best.skipping(to-cut, to)) {
				share *= 2
			}
		}
	}
}

// simplify makes a click one step, and a hold a tap.
func (s *shrinker) simplify() {
	for i := len(s.best.Actions) - 1; i >= 0; i = min(i, len(s.best.Actions)) - 1 {
		if s.try(s.best.changing(i, func(a *action) { a.Hover = false })); i < len(s.best.Actions) {
			s.try(s.best.changing(i, func(a *action) { a.Ticks = min(a.Ticks, 1) }))
		}
	}
}
