// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"internal/runtime/sys"
	"runtime"
	"sync"
	"sync/atomic"
)

// There are two clocks. The game's code reads one that ticks move, and the
// engine, the agent and the network read the real one.

const (
	// pilotRealMark is added to real monotonic readings, so that a Time says
	// which clock it is from.
	pilotRealMark = 1 << 61

	// A lead that reads the clock this often in one call is taken to be waiting
	// for it, and from then on each reading moves it.
	pilotSpinReads = 10_000
	pilotSpinStep  = 100

	// One that sleeps more often than this in one call may never stop, and is
	// kept from using up a CPU.
	pilotQuickSleeps = 1000

	// pilotPatience is how long workers may stay busy before the game goes on without them.
	pilotPatience = 2 * Second
)

var pilotOn = runtime.Pilot().Clock

var pilot struct {
	start int64        // When the game began, in Unix nanoseconds.
	now   atomic.Int64 // Since then.
	paced atomic.Bool  // Waiting is to take real time.

	// These are the lead's.
	tickStart     int64
	reads, sleeps int

	firing sync.Mutex // Held while now moves.
}

func init() {
	if !pilotOn {
		return
	}
	settings := runtime.Pilot()
	pilot.paced.Store(settings.Paced)
	sec, nsec, _ := runtimeNow()
	pilot.start = sec*1e9 + int64(nsec)
	if settings.Random {
		// Some moment of 2025, with every digit depending on the seed.
		const from, length = 1735689600e9, 365 * 86400e9
		key, _, _ := runtime.PilotSelf()
		pilot.start = from + int64(key%length)
	}
}

func pilotTime(sec, nsec, mono int64) Time {
	return Time{hasMonotonic | uint64(sec+unixToInternal-minWall)<<nsecShift | uint64(nsec), mono, Local}
}

func pilotGameTime(now int64) Time {
	wall := pilot.start + now
	return pilotTime(wall/1e9, wall%1e9, now+1)
}

func pilotRealReading() int64 { return runtimeNano() - startNano + pilotRealMark }

// pilotNow is Now for the caller at pc.
func pilotNow(pc uintptr) Time {
	if !runtime.PilotForGame(pc) {
		sec, nsec, mono := runtimeNow()
		return pilotTime(sec, int64(nsec), mono-startNano+pilotRealMark)
	}
	if _, lead, _ := runtime.PilotSelf(); lead {
		if pilot.reads++; pilot.reads > pilotSpinReads {
			pilotAdvance(pilot.now.Load() + pilotSpinStep)
		}
	}
	return pilotGameTime(pilot.now.Load())
}

// pilotNowFor returns the time to measure t against.
func pilotNowFor(t Time, pc uintptr) Time {
	if t.wall&hasMonotonic != 0 && t.ext >= pilotRealMark/2 {
		t.ext = pilotRealReading() // Sub reads nothing else.
		return t
	}
	return pilotNow(pc)
}

// pilotAlign puts two times on one clock. A deadline from the game's is as far
// ahead for the network as it is for the game.
func pilotAlign(t, u *Time) {
	if t.wall&u.wall&hasMonotonic == 0 || (t.ext < pilotRealMark/2) == (u.ext < pilotRealMark/2) {
		return
	}
	if u.ext < t.ext {
		t = u
	}
	t.ext += pilotRealReading() - (pilot.now.Load() + 1)
}

// pilotSettle waits until every worker has blocked or ended.
func pilotSettle() {
	if !runtime.PilotBusy() {
		return
	}
	for start := runtimeNano(); runtime.PilotBusy(); {
		switch waited := Duration(runtimeNano() - start); {
		case waited > pilotPatience:
			runtime.PilotFree()
		case waited > 200*Microsecond:
			pilotRealSleep(min(waited/8, Millisecond))
		default:
			runtime.Gosched()
		}
	}
}

// pilotAdvance moves the clock to a time. The timers on the way fire one by
// one, and whatever each sets off comes to rest before the next.
func pilotAdvance(to int64) {
	pilot.firing.Lock()
	defer pilot.firing.Unlock()
	for pilotSettle(); pilotTimers.fireNext(to); {
		pilotSettle()
	}
	pilot.now.Store(max(pilot.now.Load(), to))
}

// pilotWatch moves the clock for a lead that waits for a timer in some other
// way than Sleep, which no tick would ever come to end.
func pilotWatch() {
	const eager, lazy = 20 * Microsecond, 10 * Millisecond
	var since, was int64 // When the lead was first found stuck, on each clock.
	for pause := eager; ; pause = min(2*pause, lazy) {
		pilotRealSleep(pause)
		if !pilot.firing.TryLock() {
			continue
		}
		next, pending := pilotTimers.next()
		stuck, world := false, false
		if pending {
			stuck, world = runtime.PilotStuck()
		}
		if !stuck || since == 0 || pilot.now.Load() != was {
			since, was = runtimeNano(), pilot.now.Load()
		}
		// A timeout must not beat an answer that is on its way.
		if stuck && (!world && !pilot.paced.Load() || runtimeNano()-since >= next-was) && pilotTimers.fireNext(next) {
			pause = eager / 2
		}
		pilot.firing.Unlock()
	}
}

// Sleep pauses the current goroutine for at least the duration d.
//
//go:noinline
func Sleep(d Duration) {
	_, lead, worker := runtime.PilotSelf()
	switch {
	case !pilotOn || d <= 0 || !lead && !worker || !runtime.PilotForGame(sys.GetCallerPC()):
		pilotRealSleep(d)
	case lead:
		pilotSettle()
		switch pilot.sleeps++; {
		case pilot.paced.Load() || runtime.PilotAwaitsWorld():
			pilotRealSleep(d)
		case pilot.sleeps > pilotQuickSleeps:
			pilotRealSleep(min(d, 10*Millisecond))
		}
		pilotAdvance(pilotAfter(d))
	default:
		<-pilotNewTimer(max(d, pilotShortest), 0, nil).C
	}
}

// pilotAfter returns the time that is d from now, short of overflowing a Time.
func pilotAfter(d Duration) int64 {
	now := pilot.now.Load()
	return now + min(int64(d), pilotRealMark/4-now)
}

// pilotControl is the agent's handle on all of this.
type pilotControl struct{}

// EbipilotControl is found by a type assertion, since the agent must also
// compile against the standard library as it is.
func (Weekday) EbipilotControl() any { return pilotControl{} }

func (pilotControl) Settings() (seed uint64, random, crypto, clock bool) {
	s := runtime.Pilot()
	return s.Seed, s.Random, s.Crypto, s.Clock
}

func (pilotControl) Enter() {
	runtime.PilotLead(true)
	pilot.reads, pilot.sleeps = 0, 0
}

func (pilotControl) Leave() {
	runtime.PilotLead(false)
	pilotSettle()
}

// Tick starts the next tick a period after the last one started, or at once if
// the game has slept for longer than that.
func (pilotControl) Tick(period Duration) {
	if pilotOn {
		pilotAdvance(pilot.tickStart + int64(period))
		pilot.tickStart = pilot.now.Load()
	}
}

func (pilotControl) Begin() { pilot.tickStart = pilot.now.Load() }

func (pilotControl) SetPaced(paced bool) { pilot.paced.Store(paced) }

func (pilotControl) Freed() int { return runtime.PilotFreed() }

func (pilotControl) Prints() (uint32, bool) { return runtime.PilotPrints() }
