// Package realtime is the one place where code linked into a game reads the
// wall clock. Deadlines and pacing must keep real time whatever the game's own
// clock does, so nothing else in a game calls time.Now or makes a timer.
package realtime

import "time"

var processStart = time.Now()

// Elapsed returns the monotonic time since the process started.
func Elapsed() time.Duration { return time.Since(processStart) }

// Now returns the date and time.
func Now() time.Time { return time.Now() }

// NewTimer returns a timer that fires after d of real time.
func NewTimer(d time.Duration) *time.Timer { return time.NewTimer(d) }

// NewTicker returns a ticker with a period of d of real time.
func NewTicker(d time.Duration) *time.Ticker { return time.NewTicker(d) }

// Poll calls done every interval until it returns true or timeout has passed,
// and returns its last answer. It is for facts that offer no event to wait on.
func Poll(timeout, interval time.Duration, done func() bool) bool {
	deadline := Elapsed() + timeout
	for !done() {
		if Elapsed() >= deadline {
			return false
		}
		time.Sleep(interval)
	}
	return true
}
