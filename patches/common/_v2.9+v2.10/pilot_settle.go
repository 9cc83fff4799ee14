// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

// pilotSettle does the drawing that package vector puts off until an image is used.
func (i *Image) pilotSettle() {
	i.invokeUsageCallbacks()
}
