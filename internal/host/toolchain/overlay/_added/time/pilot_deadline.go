// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

// PilotDeadline returns a deadline that says which clock it is from. UTC, Truncate and the like
// drop the monotonic reading, which would leave the network to compare a date of the game's with
// the real one. The standard library's own deadlines keep their readings, so one without is the game's.
func PilotDeadline(t Time) Time {
	if !pilotOn || t.wall&hasMonotonic != 0 {
		return t
	}
	now := pilotGameNow()
	left := t.Sub(now)
	// A date this far off, such as the zero Time, means the same on both clocks.
	if left.Abs() > pilotEndOfTime {
		return t
	}
	t.setMono(now.ext + int64(left))
	return t
}
