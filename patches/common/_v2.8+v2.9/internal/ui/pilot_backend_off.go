// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package ui

// pilotKeyName returns "", as a build without the agent has no headless game.
func (u *UserInterface) pilotKeyName(Key) string {
	return ""
}
