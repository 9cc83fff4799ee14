// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package ui

import (
	"image"
)

// These are the hooks of a build without the agent. The other pilot files say what each is for.

const pilotHeadless = false

func PilotDrives() bool {
	return false
}

func PilotFocused(actual bool) bool {
	return actual
}

func pilotBusy() bool {
	return false
}

func pilotSkipsDraw() (bool, error) {
	return false, nil
}

func pilotFillsByBlending() bool {
	return true
}

func pilotFrame(view pilotView) (handled bool, err error) {
	return false, nil
}

func (u *UserInterface) pilotInitHeadless() bool {
	return false
}

type pilotLayer struct{}

func newPilotLayer(width, height int) pilotLayer {
	return pilotLayer{}
}

func (pilotLayer) Fill(region image.Rectangle, alpha float32) {
}

func (pilotLayer) WritePixels(region image.Rectangle, pixels []byte) {
}
