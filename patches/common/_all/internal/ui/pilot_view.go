// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package ui

// pilotView is what the platform says of the window at the start of a frame.
type pilotView struct {
	outsideWidth      float64
	outsideHeight     float64
	deviceScaleFactor float64

	// The engine gives the fields below from v2.10 on. Earlier versions do not use them.
	screenWidth  int
	screenHeight int
	occluded     bool
}
