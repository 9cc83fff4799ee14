// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package inpututil

import (
	"github.com/hajimehoshi/ebiten/v2"
)

type pilotKeys struct{}

func newPilotKeys() pilotKeys {
	return pilotKeys{}
}

func (*pilotKeys) mayBeDown(ebiten.Key) bool {
	return true
}
