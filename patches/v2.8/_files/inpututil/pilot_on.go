// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package inpututil

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// pilotKeys is the keys that are down. The engine asks for each key under a lock, which is two
// thirds of a tick that has no Draw.
type pilotKeys [ui.KeyMax + 1]bool

func newPilotKeys() pilotKeys {
	return ui.PilotKeysDown()
}

// mayBeDown is false only of a key that is up. The keys from KeyAlt on each stand for two others.
func (keys *pilotKeys) mayBeDown(key ebiten.Key) bool {
	return keys[key] || key >= ebiten.KeyAlt
}
