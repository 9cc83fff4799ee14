// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package gl

// pilotInit leaves the choice of a library to the engine, as this build always has a window.
func (*defaultContext) pilotInit() bool {
	return false
}
