package replay

import "time"

const (
	// firstInterval and firstTicks keep a run that is quick to replay from paying anything.
	firstTicks    = 32
	firstInterval = 500 * time.Millisecond
	minInterval   = 100 * time.Millisecond
	// playPerCost keeps the work to about 5% of the time that ticks take, and minPlayPerCost to 8% with what is early.
	playPerCost    = 20
	minPlayPerCost = 12
	// Early work must spare a replay of minSaving times its cost. No more than maxCredit of it can be saved up for.
	minSaving = 2
	maxCredit = 3
)

// Schedule says when to do the work that makes going back quicker. It goes by the time that ticks
// have taken, which is what a replay of them would take. The zero value is ready for use.
type Schedule struct {
	// played is the time in ticks since the work was last done, and cost is what that took.
	played, cost time.Duration
	// ticks counts those ticks.
	ticks int
	// credit is the time that the work could have had before then, and has not.
	credit time.Duration
	begun  bool
}

// Play counts a tick that has taken some time, and reports whether the work is due.
func (s *Schedule) Play(took time.Duration) (due bool) {
	s.played += took
	s.ticks++
	return s.IsDue()
}

// IsDue reports whether it is time for the work.
func (s *Schedule) IsDue() bool {
	if !s.begun {
		return s.played >= firstInterval && s.ticks >= firstTicks
	}
	return s.played >= max(minInterval, playPerCost*s.cost)
}

// IsWorthwhile reports whether doing the work early would spare a replay much more time than it takes.
func (s *Schedule) IsWorthwhile() bool {
	return s.begun && s.played >= max(minInterval, minSaving*s.cost)
}

// IsAffordable reports whether the ticks so far have paid for all of the work but its last.
func (s *Schedule) IsAffordable() bool { return s.credit+s.played/minPlayPerCost >= 0 }

// Charge adds a cost that came after the work.
func (s *Schedule) Charge(cost time.Duration) { s.cost += cost }

// Done notes that the work has been done, at some cost.
func (s *Schedule) Done(cost time.Duration) {
	credit := s.credit + s.played/minPlayPerCost - s.cost
	*s = Schedule{cost: cost, credit: min(credit, maxCredit*s.cost), begun: true}
}

// Cost returns what the work last cost.
func (s *Schedule) Cost() time.Duration { return s.cost }
