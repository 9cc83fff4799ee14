package determinism

import (
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

var (
	// callsEntered counts the calls of Enter.
	callsEntered atomic.Uint64
	// betweenCalls is false from Enter to Leave, and before RunGame.
	betweenCalls atomic.Bool
)

// Call describes a stretch of the game's own code, during which no tick can start. The first
// is all that runs before RunGame, and each later one is a call of a method such as Update.
type Call struct {
	// ID is different for each call.
	ID uint64
	// Clock is the present reading of the clock that the game reads.
	Clock time.Duration
}

// CurrentCall returns the call that is under way, if there is one. Any goroutine may call it.
func CurrentCall() (call Call, underWay bool) {
	if betweenCalls.Load() {
		return Call{}, false
	}
	return Call{ID: callsEntered.Load(), Clock: readClock()}, true
}

func readClock() time.Duration {
	// The method is not part of control, because the overlay of 0.3.0 lacks it.
	if clock, ok := overlay.(interface{ Elapsed() (time.Duration, bool) }); ok {
		if elapsed, ownClock := clock.Elapsed(); ownClock {
			return elapsed
		}
	}
	return realtime.Elapsed()
}
