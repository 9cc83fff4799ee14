// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"runtime"
	"unsafe"
)

// pilotShortestWait is the least that a worker sleeps and that a ticker waits, which
// bounds the work of one tick. A real system is no more exact.
const pilotShortestWait = 250 * Microsecond

// pilotTimer is a Timer or a Ticker on the game's clock.
type pilotTimer struct {
	// Timer must come first. The game holds a pointer to it, as a Timer or as a Ticker, which
	// has the same layout, and that pointer is converted back to a pilotTimer.
	Timer

	// A timer either sends on c or calls f. The other one is nil.
	c chan Time
	f func()

	// The fields from here on are guarded by pilotTimers.mu.

	pilotOrder
	// period is 0 for a timer that fires once.
	period int64
	// position is the timer's index in the heap plus one, or 0 if it is not pending.
	position int
	// idle is set for a ticker that is out of the heap until its last time is received.
	idle bool
}

// pilotOrder is a timer's place among all timers.
type pilotOrder struct {
	// when is the value of the game's clock at which the timer is due.
	when int64
	// key identifies the goroutine that set the timer, and sequence says when it did so.
	key      uint64
	sequence uint64
}

// before reports whether t fires before u. Timers that are due together are ordered first by the
// goroutine that set them, as only each goroutine's own order is the same in every run.
func (t pilotOrder) before(u pilotOrder) bool {
	switch {
	case t.when != u.when:
		return t.when < u.when
	case t.key != u.key:
		return t.key < u.key
	}
	return t.sequence < u.sequence
}

// pilotUsesGameClock reports whether the caller at pc is to get a timer on the game's clock.
func pilotUsesGameClock(pc uintptr) bool {
	return pilotOn && runtime.PilotForGame(pc)
}

// pilotNewTimer returns a timer that calls f, or sends on its channel if f is nil.
func pilotNewTimer(d, period Duration, f func()) *Timer {
	t := &pilotTimer{
		Timer: Timer{initTimer: true, virtual: true},
		f:     f,
	}
	if f == nil {
		t.c = make(chan Time, 1)
		t.C = t.c
		// syncTimer returns nil for a game that has asked for timers as they were before Go 1.23.
		if syncTimer(t.c) != nil {
			runtime.PilotMarkTimerChan(t.channel())
		}
	}
	t.reset(d, period)
	return &t.Timer
}

func pilotNewTicker(d Duration) *Ticker {
	return (*Ticker)(unsafe.Pointer(pilotNewTimer(d, d, nil)))
}

// pilot may be called only if t.virtual is set.
func (t *Timer) pilot() *pilotTimer {
	return (*pilotTimer)(unsafe.Pointer(t))
}

// pilot may be called only if t.virtual is set.
func (t *Ticker) pilot() *pilotTimer {
	return (*pilotTimer)(unsafe.Pointer(t))
}

// channel returns the runtime's own pointer for t.c.
func (t *pilotTimer) channel() unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&t.c))
}

func (t *pilotTimer) stop() (wasPending bool) {
	pilotTimers.mu.Lock()
	defer pilotTimers.mu.Unlock()
	return t.stopLocked()
}

func (t *pilotTimer) stopLocked() (wasPending bool) {
	if t.position != 0 {
		pilotTimers.remove(t)
		wasPending = true
	}
	if t.idle {
		t.idle = false
		wasPending = true
	}
	// Since Go 1.23, a time that has not been received counts as not sent, so it is taken back.
	// syncTimer returns nil for a game that has asked for the older behaviour.
	if t.c != nil && syncTimer(t.c) != nil {
		select {
		case <-t.c:
			wasPending = true
		default:
		}
	}
	return wasPending
}

func (t *pilotTimer) reset(d, period Duration) (wasPending bool) {
	pilotTimers.mu.Lock()
	defer pilotTimers.mu.Unlock()
	wasPending = t.stopLocked()
	if d <= 0 {
		t.fire()
		return wasPending
	}
	if period > 0 {
		period = min(max(period, pilotShortestWait), pilotEndOfTime)
		d = period
	}
	t.when = pilotAfter(d)
	t.period = int64(period)
	t.key = runtime.PilotKey()
	pilotTimers.add(t)
	return wasPending
}

func (t *pilotTimer) fire() {
	if t.f != nil {
		go t.f()
		return
	}
	select {
	case t.c <- pilotGameNow():
	default:
	}
}
