// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"errors"
	"unsafe"
)

// Check tests what the overlay assumes of the toolchain beyond the text that it edits. It moves
// neither the game's clock nor its random numbers. The agent calls it as the game starts, and
// its name and signature must not change.
func (pilotControl) Check() error {
	if !pilotOn {
		return nil
	}
	if !pilotIsReal(Now().ext) {
		return errors.New("the agent's calls are taken for the game's")
	}
	var timer Timer
	var ticker Ticker
	if unsafe.Offsetof(timer.virtual) != unsafe.Offsetof(ticker.virtual) {
		return errors.New("timers and tickers are laid out differently")
	}
	realTimer := NewTimer(Hour)
	if realTimer.virtual {
		return errors.New("a real timer is taken for one of the game's")
	}
	realTimer.Stop()
	return nil
}
