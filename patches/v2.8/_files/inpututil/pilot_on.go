// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package inpututil

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	ui.PilotNewDurations = func() func() {
		keys, lastKeys := make([]int, ebiten.KeyMax+1), make([]int, ebiten.KeyMax+1)
		buttons, lastButtons := map[ebiten.MouseButton]int{}, map[ebiten.MouseButton]int{}
		return func() {
			s := theInputState
			s.m.Lock()
			defer s.m.Unlock()
			s.keyDurations, s.prevKeyDurations = keys, lastKeys
			s.mouseButtonDurations, s.prevMouseButtonDurations = buttons, lastButtons
		}
	}
}
