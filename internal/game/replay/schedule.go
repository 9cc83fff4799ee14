package replay

import "time"

const (
	// firstInterval and firstTicks keep a run that is quick to replay from paying anything.
	firstTicks    = 32
	firstInterval = 500 * time.Millisecond
	minInterval   = 100 * time.Millisecond
	// playPerCost keeps the work to about 5% of the time that ticks take.
	playPerCost = 20
)

// Schedule says when to do the work that makes going back quicker. It goes by the time that ticks
// have taken, which is what a replay of them would take. The zero value is ready for use.
type Schedule struct {
	// played is the time in ticks since the work was last done, and cost is what that took.
	played, cost time.Duration
	// ticks counts those ticks.
	ticks int
	// owed is the time that was missing when the work was last done early.
	owed  time.Duration
	begun bool
}

// Play counts a tick that has taken some time, and reports whether the work is due.
func (s *Schedule) Play(took time.Duration) (due bool) {
	s.played += took
	s.ticks++
	return s.isDue()
}

func (s *Schedule) isDue() bool { return s.left() <= 0 && (s.begun || s.ticks >= firstTicks) }

// left returns how much more play it takes for the work to be due.
func (s *Schedule) left() time.Duration {
	if !s.begun {
		return firstInterval - s.played
	}
	return max(minInterval, playPerCost*s.cost) + s.owed - s.played
}

// MayBeEarly reports whether the work may be done before it is due. The next then comes that much later.
func (s *Schedule) MayBeEarly() bool { return s.begun && s.owed == 0 }

// Charge adds a cost that came after the work, and reports whether the work is still due.
func (s *Schedule) Charge(cost time.Duration) (due bool) {
	s.cost += cost
	return s.isDue()
}

// Done notes that the work has been done, at some cost.
func (s *Schedule) Done(cost time.Duration) {
	*s = Schedule{cost: cost, owed: max(s.left(), 0), begun: true}
}

// Cost returns what the work last cost.
func (s *Schedule) Cost() time.Duration { return s.cost }
