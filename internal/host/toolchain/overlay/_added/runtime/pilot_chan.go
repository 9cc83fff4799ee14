// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"unsafe"
)

// pilotChan is what each channel carries. It is zero unless a timer on the game's clock sends on the channel.
type pilotChan struct {
	// isTimers is set for a timer's channel, which shows no buffer.
	isTimers bool
	// idleTicker is set, under the channel's lock, while its ticker waits for it to be emptied.
	idleTicker unsafe.Pointer
	// next links the channels in pilotEmptied.
	next *hchan
	// ticker is what idleTicker was, while the channel is in pilotEmptied.
	ticker unsafe.Pointer
}

// pilotEmptied is the first of the channels whose idle tickers are to start again.
var pilotEmptied atomic.Pointer[hchan]

// PilotMarkTimerChan makes len and cap treat a channel as a real timer's.
func PilotMarkTimerChan(channel unsafe.Pointer) {
	(*hchan)(channel).pilot.isTimers = true
}

// pilotHidesBuffer reports whether len and cap of a channel are 0, as for a real timer's since Go 1.23.
func pilotHidesBuffer(c *hchan) bool {
	return c != nil && c.pilot.isTimers
}

// PilotIdleIfFull reports whether a ticker's channel has a time that nobody has received. If so,
// PilotTakeEmptied gives the ticker once somebody has.
func PilotIdleIfFull(channel, ticker unsafe.Pointer) bool {
	c := (*hchan)(channel)
	lock(&c.lock)
	full := c.qcount > 0
	if full {
		c.pilot.idleTicker = ticker
	}
	unlock(&c.lock)
	return full
}

// pilotReceived is called, under its lock, when a value has been taken from a channel's buffer.
func pilotReceived(c *hchan) {
	if c.pilot.idleTicker == nil {
		return
	}
	c.pilot.ticker = c.pilot.idleTicker
	c.pilot.idleTicker = nil
	for {
		c.pilot.next = pilotEmptied.Load()
		if pilotEmptied.CompareAndSwap(c.pilot.next, c) {
			return
		}
	}
}

// PilotTakeEmptied returns an idle ticker whose channel has been emptied, or nil if there is none.
// Only one goroutine may call it at a time.
func PilotTakeEmptied() unsafe.Pointer {
	for {
		c := pilotEmptied.Load()
		if c == nil {
			return nil
		}
		if pilotEmptied.CompareAndSwap(c, c.pilot.next) {
			c.pilot.next = nil
			return c.pilot.ticker
		}
	}
}
