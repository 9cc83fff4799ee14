// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package etxt

// These are the hooks of a build without the agent.

func pilotBegin(target any, text string, wraps bool) bool {
	return false
}

func pilotEnd(begun bool) {
}

func pilotLookedUp(character rune, glyph int) {
}

func pilotLoaded(mask any, glyph, baseline int) {
}
