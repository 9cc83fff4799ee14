// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || windows) && !ios && !nintendosdk && !playstation5

package ui

// These platforms always have a window system, so headless is a window that is
// never shown.

func (u *UserInterface) pilotInitHeadless() bool {
	return false
}

func (u *UserInterface) runHeadless(game Game, options *RunOptions) error {
	return u.Run(game, options)
}
