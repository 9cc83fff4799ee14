// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	ui.PilotKeysDown = func() [ui.KeyMax + 1]bool {
		theInputState.m.Lock()
		defer theInputState.m.Unlock()
		return theInputState.state.KeyPressed
	}
}
