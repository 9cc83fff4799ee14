package determinism

import "time"

// dateControl is a part of the handle that the overlay of 0.3.0 lacks.
type dateControl interface {
	Elapsed() (time.Duration, bool)
	Date() time.Time
	Jump(time.Duration)
}

// Date returns the time on the game's clock, and how far that clock has moved. ok is false if the
// game has no clock that Jump can move.
func Date() (now time.Time, elapsed time.Duration, ok bool) {
	clock, ok := overlay.(dateControl)
	if !ok {
		return time.Time{}, 0, false
	}
	elapsed, ok = clock.Elapsed()
	return clock.Date(), elapsed, ok
}

// Jump moves the game's clock on at once. Each timer that has come due fires once. It is called
// between ticks, and only if Date is ok.
func Jump(d time.Duration) {
	if clock, ok := overlay.(dateControl); ok {
		clock.Jump(d)
	}
}
