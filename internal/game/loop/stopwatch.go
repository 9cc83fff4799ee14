package loop

import (
	"math"
	"time"
)

// Stopwatch measures game time, through any changes of TPS. It counts ticks instead of
// adding up their lengths, so that rounding errors do not grow. The zero value is ready
// for use.
type Stopwatch struct {
	// before is the time up to the last change of TPS.
	before time.Duration
	// tps has been in force since that change, for so many ticks.
	tps   int
	ticks int64
}

// Observe is called once before the first tick and once after each, with the rate
// that is in force from then on.
func (s *Stopwatch) Observe(tps int) {
	if s.tps != 0 {
		s.ticks++
	}
	s.setRate(tps)
}

// tick is used in place of Observe. It counts a tick that is starting at the given rate,
// and returns the tick's length.
func (s *Stopwatch) tick(tps int) time.Duration {
	before := s.Elapsed()
	s.setRate(tps)
	s.ticks++
	return s.Elapsed() - before
}

func (s *Stopwatch) setRate(tps int) {
	if tps != s.tps {
		*s = Stopwatch{before: s.Elapsed(), tps: tps}
	}
}

// Elapsed returns the length of the ticks counted so far.
func (s *Stopwatch) Elapsed() time.Duration {
	if s.ticks == 0 {
		return s.before
	}
	nanoseconds := float64(s.ticks) * float64(time.Second) / float64(s.tps)
	return s.before + time.Duration(math.Round(nanoseconds))
}
