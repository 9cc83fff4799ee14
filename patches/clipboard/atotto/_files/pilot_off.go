// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package clipboard

// These are the hooks of a build without the agent.

func pilotRead() (text string, done bool) {
	return "", false
}

func pilotWrite(text string) (done bool) {
	return false
}
