// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package etxt

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// These are the hooks that ebipilot puts calls of in etxt's renderer. They keep no state, as that would be the game's.

// pilotBegin is called before a string is drawn, and pilotEnd after it with the result.
func pilotBegin(target any, text string, wraps bool) bool {
	return agent.BeginString(target, text, wraps)
}

func pilotEnd(begun bool) {
	if begun {
		agent.EndString()
	}
}

// pilotLookedUp is called with the index of the glyph that a character has been given.
func pilotLookedUp(character rune, glyph int) {
	agent.NoteLookup(character, glyph)
}

// pilotLoaded is called with a glyph's image, which may be nil, and the y that it is for.
func pilotLoaded(mask any, glyph, baseline int) {
	agent.NoteGlyphImage(mask, glyph, baseline)
}
