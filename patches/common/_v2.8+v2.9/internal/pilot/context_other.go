// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !linux || android || nintendosdk || playstation5

package pilot

// MakeContextCurrent calls windowed, as there is no Surface in this build.
func MakeContextCurrent(windowed func() error) error {
	return windowed()
}
