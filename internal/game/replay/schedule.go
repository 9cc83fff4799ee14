package replay

import "time"

const (
	// firstInterval is long enough that a run which is quick to replay pays nothing.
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
	begun        bool
}

// Play counts a tick that has taken some time, and reports whether the work is due.
func (s *Schedule) Play(took time.Duration) (due bool) {
	s.played += took
	if !s.begun {
		return s.played >= firstInterval
	}
	return s.played >= max(minInterval, playPerCost*s.cost)
}

// Done notes that the work has been done, at some cost.
func (s *Schedule) Done(cost time.Duration) { *s = Schedule{cost: cost, begun: true} }

// Cost returns what the work last cost.
func (s *Schedule) Cost() time.Duration { return s.cost }
