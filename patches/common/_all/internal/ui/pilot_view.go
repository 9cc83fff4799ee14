// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package ui

// pilotView is what the platform says of the window at the start of a frame.
type pilotView struct {
	outsideWidth      float64
	outsideHeight     float64
	deviceScaleFactor float64

	// These are only for the engine versions whose frames have them.
	screenWidth  int
	screenHeight int
	occluded     bool
}
