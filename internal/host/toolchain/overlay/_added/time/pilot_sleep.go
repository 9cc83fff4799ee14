// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"internal/runtime/sys"
	"runtime"
)

// Sleep pauses the current goroutine for at least the duration d.
// It is never inlined, because it looks at its caller to choose a clock.
//
//go:noinline
func Sleep(d Duration) {
	if !pilotOn || d <= 0 {
		pilotRealSleep(d)
		return
	}
	isLead := runtime.PilotIsLead()
	onGameGoroutine := isLead || runtime.PilotIsWorker()
	if !onGameGoroutine || !runtime.PilotForGame(sys.GetCallerPC()) {
		pilotRealSleep(d)
		return
	}
	if !isLead {
		timer := pilotNewTimer(max(d, pilotShortestWait), 0, nil)
		<-timer.C
		return
	}

	// No tick can come while the lead sleeps, so the lead moves the clock itself.
	pilotClock.leadMoves.Store(true)
	defer pilotClock.leadMoves.Store(false)
	pilotWaitForWorkers()
	pilotClock.sleeps++
	pilotRealSleep(pilotRealPartOf(d))
	pilotAdvance(pilotAfter(d))
}

// pilotRealPartOf returns how much real time a sleep of the lead's is to take.
func pilotRealPartOf(d Duration) Duration {
	// A lead that sleeps more often than this in one call may never stop, and is kept from
	// using up a CPU.
	const maxInstantSleeps = 1000

	if pilotClock.paced.Load() || runtime.PilotAwaitsExternal() {
		return d
	}
	if pilotClock.sleeps > maxInstantSleeps {
		return min(d, 10*Millisecond)
	}
	return 0
}

// pilotWatch moves the clock for a lead that waits for a timer in some other way than Sleep,
// since no tick would ever come to end that wait. It runs for ever, on a goroutine of its own.
func pilotWatch() {
	const (
		shortestPause = 20 * Microsecond
		longestPause  = 10 * Millisecond
	)
	var watcher pilotWatcher
	pause := shortestPause
	for {
		pilotRealSleep(pause)
		if watcher.fireIfStuck() {
			pause = shortestPause
		} else {
			pause = min(2*pause, longestPause)
		}
	}
}

// pilotWatcher remembers when the lead was first found stuck, on the real clock and on the game's.
type pilotWatcher struct {
	realSince int64
	gameSince int64
}

// fireIfStuck fires the next timer if the game cannot go on without it, and reports whether it did.
func (w *pilotWatcher) fireIfStuck() bool {
	if !pilotClock.moving.TryLock() {
		return false
	}
	defer pilotClock.moving.Unlock()

	due, pending := pilotTimers.next()
	var stuck, external bool
	if pending {
		stuck, external = runtime.PilotStuck()
		stuck = stuck && !pilotClock.leadMoves.Load()
	}
	now := pilotClock.now.Load()
	if !stuck || w.realSince == 0 || now != w.gameSince {
		w.realSince = runtimeNano()
		w.gameSince = now
	}
	if !stuck {
		return false
	}
	// A timeout must not beat an answer that is on its way, so then the wait takes real time.
	takesRealTime := external || pilotClock.paced.Load()
	if takesRealTime && runtimeNano()-w.realSince < due-w.gameSince {
		return false
	}
	return pilotTimers.fireNext(due)
}
