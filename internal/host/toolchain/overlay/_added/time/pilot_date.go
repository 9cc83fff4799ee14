// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

// Agents that are committed in games look for the methods in this file, so their names and
// signatures must not change.

// Date returns the time on the game's clock, without counting as a reading of it. Any goroutine may call it.
func (pilotControl) Date() Time {
	return pilotGameNow()
}

// Jump moves the clock on at once, as a machine finds it on waking from sleep. Each timer that
// has come due fires once, in order, and sees the new time. The game loop's goroutine calls it.
func (pilotControl) Jump(d Duration) {
	pilotAtRest.Store(false)
	pilotClock.moving.Lock()
	pilotWaitForWorkers()
	to := pilotAfter(d)
	pilotClock.tickStart += to - pilotClock.now.Load()
	pilotMoveTo(to)
	pilotClock.moving.Unlock()
	pilotAdvance(to)
}
