// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// A game may make its font's image while its packages initialise, so this cannot wait for RunGame.
func init() {
	agent.ReadLetters(pilotSourceOf)
}

// pilotSourceOf returns the part of a layer that a value is, if it is an *Image that can be drawn.
func pilotSourceOf(value any) (source agent.LayerSource, ok bool) {
	img, _ := value.(*Image)
	if img == nil || img.isDisposed() {
		return agent.LayerSource{}, false
	}
	return img.pilotSource(), true
}
