// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// There are two clocks. The game's code reads one that ticks move, and the engine, the agent
// and the network read the real one. The runtime's pilot_goroutine.go explains "lead" and "worker".

const (
	// pilotRealMark is added to the monotonic readings of the real clock, so that a Time says
	// which clock it is from.
	pilotRealMark = 1 << 61

	// pilotEndOfTime is as far as the game's clock goes, well short of looking like the real one.
	pilotEndOfTime = pilotRealMark / 4

	// A lead that reads the clock more than pilotSpinReads times in one call is taken to be
	// waiting for it. From then on, each reading moves it by pilotSpinStep nanoseconds.
	pilotSpinReads = 10_000
	pilotSpinStep  = 100

	// pilotBusyTimeout is how long workers may stay busy before the game goes on without them.
	pilotBusyTimeout = 2 * Second
)

// pilotOn is set if the game has a clock of its own.
var pilotOn = runtime.Pilot().Clock

// pilotClock is the game's clock.
var pilotClock struct {
	// start is the date at which the game began, in Unix nanoseconds.
	start int64
	// now is the nanoseconds since start.
	now atomic.Int64
	// paced is set if the game's waiting is to take real time too.
	paced atomic.Bool
	// moving is held by the goroutine that moves now.
	moving sync.Mutex
	// leadMoves is set while the lead is moving now itself. It may block meanwhile, but needs no timer to go on.
	leadMoves atomic.Bool

	// tickStart is what now was as the tick began. Only the game loop's goroutine uses it.
	tickStart int64
	// reads and sleeps count what the lead has done in this call of one of the game's methods.
	// Only the lead uses them.
	reads  int
	sleeps int
}

func init() {
	if !pilotOn {
		return
	}
	settings := runtime.Pilot()
	pilotClock.paced.Store(settings.Paced)
	if settings.HasStart {
		pilotClock.start = settings.Start
		return
	}
	if settings.Random {
		// The game starts at some moment of 2025, with every digit depending on the seed.
		const (
			startOf2025 = 1735689600e9
			year        = 365 * 86400e9
		)
		pilotClock.start = startOf2025 + int64(runtime.PilotKey()%year)
		return
	}
	sec, nsec, _ := runtimeNow()
	pilotClock.start = sec*1e9 + int64(nsec)
}

// pilotTime makes a Time from a Unix time and a monotonic reading, as Now does.
func pilotTime(sec, nsec, monotonic int64) Time {
	wallSec := uint64(sec + unixToInternal - minWall)
	return Time{
		wall: hasMonotonic | (wallSec << nsecShift) | uint64(nsec),
		ext:  monotonic,
		loc:  Local,
	}
}

// pilotGameReading returns the monotonic reading for a value of the game's clock. Like the real
// clock's readings, it is never 0.
func pilotGameReading(now int64) int64 {
	return now + 1
}

func pilotRealReading() int64 {
	return runtimeNano() - startNano + pilotRealMark
}

// pilotIsReal reports whether a monotonic reading is from the real clock.
func pilotIsReal(reading int64) bool {
	return reading >= pilotRealMark/2
}

func pilotGameNow() Time {
	now := pilotClock.now.Load()
	unixNano := pilotClock.start + now
	return pilotTime(unixNano/1e9, unixNano%1e9, pilotGameReading(now))
}

// pilotNow is Now for the caller at pc.
func pilotNow(pc uintptr) Time {
	if !runtime.PilotForGame(pc) {
		sec, nsec, monotonic := runtimeNow()
		return pilotTime(sec, int64(nsec), monotonic-startNano+pilotRealMark)
	}
	if runtime.PilotIsLead() {
		pilotClock.reads++
		if pilotClock.reads > pilotSpinReads {
			pilotClock.leadMoves.Store(true)
			pilotAdvance(pilotClock.now.Load() + pilotSpinStep)
			pilotClock.leadMoves.Store(false)
		}
	}
	return pilotGameNow()
}

// pilotNowFor returns the time that Since and Until measure t against. A time from the real
// clock is measured against the real clock, whoever asks.
func pilotNowFor(t Time, pc uintptr) Time {
	if t.wall&hasMonotonic != 0 && pilotIsReal(t.ext) {
		// Sub reads nothing but the monotonic readings.
		t.ext = pilotRealReading()
		return t
	}
	return pilotNow(pc)
}

// pilotAlign puts two times on one clock before they are compared. That way, a deadline from the
// game's clock is as far ahead for the network as it is for the game.
func pilotAlign(t, u *Time) {
	bothMonotonic := t.wall&u.wall&hasMonotonic != 0
	if !bothMonotonic || pilotIsReal(t.ext) == pilotIsReal(u.ext) {
		return
	}
	gameTime := t
	if pilotIsReal(t.ext) {
		gameTime = u
	}
	gameTime.ext += pilotRealReading() - pilotGameReading(pilotClock.now.Load())
}

// pilotAfter returns what the game's clock will be after d, or pilotEndOfTime if that is sooner.
func pilotAfter(d Duration) int64 {
	now := pilotClock.now.Load()
	return now + min(int64(d), pilotEndOfTime-now)
}

// pilotWaitForWorkers waits until every worker has blocked or ended.
func pilotWaitForWorkers() {
	// Most workers block again within spinTime, which is less than a real sleep would take.
	const spinTime = 200 * Microsecond

	if !runtime.PilotBusy() {
		return
	}
	start := runtimeNano()
	for runtime.PilotBusy() {
		waited := Duration(runtimeNano() - start)
		switch {
		case waited > pilotBusyTimeout:
			runtime.PilotAbandonBusy()
		case waited > spinTime:
			pilotRealSleep(min(waited/8, Millisecond))
		default:
			runtime.Gosched()
		}
	}
}

// pilotAdvance moves the clock to a time. The timers on the way fire one by
// one, and whatever each sets off comes to rest before the next.
func pilotAdvance(to int64) {
	pilotClock.moving.Lock()
	defer pilotClock.moving.Unlock()
	pilotWaitForWorkers()
	for pilotTimers.fireNext(to) {
		pilotWaitForWorkers()
	}
	pilotMoveTo(to)
}

// pilotMoveTo sets the clock, but never back. The caller holds pilotClock.moving.
func pilotMoveTo(to int64) {
	pilotClock.now.Store(max(pilotClock.now.Load(), to))
}
