// Package watchdog tracks which of the game's code the game loop is in, so that other
// goroutines can tell a stall and say where it is. It also words stalls and panics.
package watchdog

import (
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// StallTimeout is how long one call into the game may last before ping, status
// and exit treat the game as stuck. Other verbs wait for their whole deadline.
const StallTimeout = 2 * time.Second

// Watchdog watches one game loop. The zero value is ready for use. Only the loop's
// goroutine may call NoteGoroutine, Enter, Leave and Watch. Any may call the other methods.
type Watchdog struct {
	// LastProgress, if set, returns when a long call last showed that it is getting further, as
	// a [realtime.Elapsed]. The call then counts as having started at that time.
	LastProgress func() time.Duration

	noteOnce sync.Once

	mu sync.Mutex
	// goroutine is how the loop's traceback starts, such as "goroutine 7 ".
	goroutine string
	// callback names the call that the loop is in. It is empty between calls.
	callback string
	// since is when that call started.
	since time.Duration
	// calls counts the calls, so it is also the number of the latest.
	calls int64
	// stalledCall is the number of the last call that was reported as a stall.
	stalledCall int64
}

// NoteGoroutine notes that the calling goroutine is the loop's. Only the first call counts.
func (w *Watchdog) NoteGoroutine() {
	w.noteOnce.Do(func() {
		header := currentGoroutine()
		w.mu.Lock()
		defer w.mu.Unlock()
		w.goroutine = header
	})
}

// Enter notes that the loop is calling into the game. It returns the time, which saves
// the caller another reading of the clock.
func (w *Watchdog) Enter(callback string) time.Duration {
	now := realtime.Elapsed()
	w.mu.Lock()
	w.callback = callback
	w.since = now
	w.calls++
	w.mu.Unlock()
	return now
}

// Leave notes that the call has returned.
func (w *Watchdog) Leave() {
	w.mu.Lock()
	w.callback = ""
	w.mu.Unlock()
}

// Watch runs f as a call of this name. It may be used inside another call, which counts
// as starting anew once f has returned or panicked.
func (w *Watchdog) Watch(name string, f func()) {
	// Only this goroutine writes the field, so it needs no lock to read it.
	outer := w.callback
	w.Enter(name)
	if outer == "" {
		// This is the case of every tick, and unlike Enter it does not read the clock.
		defer w.Leave()
	} else {
		defer w.Enter(outer)
	}
	f()
}

// Current returns the call that the loop is in and how long it has lasted. Both are
// zero between calls.
func (w *Watchdog) Current() (callback string, lasted time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.callback == "" {
		return "", 0
	}
	return w.callback, w.lasted()
}

// lasted returns how long the present call has gone without progress. mu must be held.
func (w *Watchdog) lasted() time.Duration {
	since := w.since
	if w.LastProgress != nil {
		since = max(since, w.LastProgress())
	}
	return realtime.Elapsed() - since
}

// Stuck reports whether the loop is in a call that has lasted for limit, or that Stall
// has already reported.
func (w *Watchdog) Stuck(limit time.Duration) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.callback == "" {
		return false
	}
	return w.stalledCall == w.calls || w.lasted() >= limit
}

// AwaitReturn waits until the call that the loop is in returns or is stuck, and
// reports whether it returned.
func (w *Watchdog) AwaitReturn(limit time.Duration) bool {
	call := w.currentCall()
	if call == 0 {
		return true
	}
	returned := func() bool { return w.currentCall() != call }
	realtime.Poll(limit, time.Millisecond, func() bool { return returned() || w.Stuck(limit) })
	return returned()
}

// currentCall returns the number of the call that the loop is in, or 0 between calls.
func (w *Watchdog) currentCall() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.callback == "" {
		return 0
	}
	return w.calls
}

// Stall describes a game that has made no progress for waited, at a tick and with a
// setting of ticks per second. Stuck is then true for as long as the same call lasts.
func (w *Watchdog) Stall(waited time.Duration, tick int64, tps int) *rpc.Error {
	const precision = 100 * time.Millisecond
	callback, lasted := w.Current()
	w.mu.Lock()
	w.stalledCall = w.calls
	goroutine := w.goroutine
	w.mu.Unlock()

	traceback := tracebackOf(goroutine)
	if exporter := exporterIn(traceback); exporter != "" && callback != "" {
		callback = exporter
	}
	stack := GameFrames(traceback)
	var message string
	switch {
	case callback != "":
		lasted = lasted.Round(precision)
		message = fmt.Sprintf("the game is stalled: %s has not returned for %v at tick %d", callback, lasted, tick)
	case tps == 0:
		message = fmt.Sprintf("the game is stalled at tick %d, as its TPS is 0; pause it to run ticks", tick)
		stack = ""
	default:
		waited = waited.Round(precision)
		message = fmt.Sprintf("the game is stalled: the engine has run no tick for %v, at tick %d", waited, tick)
	}
	return &rpc.Error{
		Kind:    rpc.KindStalled,
		Message: message,
		Stack:   stack,
		Cause: &rpc.Cause{
			Kind:     rpc.CauseStall,
			Callback: callback,
			Stack:    stack,
			Place:    placeOf(stack),
			Tick:     tick,
		},
	}
}

// Panic describes a panic that has just been recovered. Call it from the deferred
// function, while the frames that panicked are still on the stack. callback is empty
// if the panic was outside the game's methods.
func Panic(value any, callback string, tick int64) *rpc.Error {
	text := words.Clip(fmt.Sprint(value), words.MaxMessage)
	stack := GameFrames(string(debug.Stack()))
	where := callback
	if where == "" {
		where = "the engine"
	}
	return &rpc.Error{
		Kind:    rpc.KindCrashed,
		Message: fmt.Sprintf("the game panicked in %s at tick %d: %s", where, tick, text),
		Stack:   stack,
		Cause: &rpc.Cause{
			Kind:     rpc.CausePanic,
			Message:  text,
			Callback: callback,
			Stack:    stack,
			Place:    placeOf(stack),
			Tick:     tick,
		},
	}
}
