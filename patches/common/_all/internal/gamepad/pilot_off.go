// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package gamepad

// These are the hooks of a build without the agent. The other pilot files say what each is for.

func pilotAppendIDs(ids []ID) []ID {
	return theGamepads.appendGamepadIDs(ids)
}

func pilotGet(id ID) *Gamepad {
	return theGamepads.get(id)
}

func (g *Gamepad) pilotSDLID() string {
	return g.sdlID
}
