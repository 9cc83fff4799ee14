// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package restorable

// pilotKeepsNoHistory reports whether no image has a history of draws, as on every desktop. The
// engine would still look through all of them in each draw, and a game may have thousands.
func pilotKeepsNoHistory() bool {
	return !needsRestoration()
}
