// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package inpututil

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	ui.PilotNewDurations = newPilotDurations
}

// newPilotDurations makes a mock's own counters of how long keys and mouse buttons have been
// down, and returns the function that puts them in use.
func newPilotDurations() (use func()) {
	keys := make([]int, ebiten.KeyMax+1)
	prevKeys := make([]int, ebiten.KeyMax+1)
	buttons := map[ebiten.MouseButton]int{}
	prevButtons := map[ebiten.MouseButton]int{}
	return func() {
		theInputState.m.Lock()
		defer theInputState.m.Unlock()
		theInputState.keyDurations = keys
		theInputState.prevKeyDurations = prevKeys
		theInputState.mouseButtonDurations = buttons
		theInputState.prevMouseButtonDurations = prevButtons
	}
}
