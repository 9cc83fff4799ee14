// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	ui.PilotDiscardsShape = pilotDiscardsShape
}

// pilotDiscards reports whether a draw that has passed the engine's checks is to be left out at once.
func (i *Image) pilotDiscards(src *Image) bool {
	return agent.Discards(agent.DiscardScene) && src != nil && i.image.PilotDiscard(src.image)
}

func pilotDiscardsShape(dst any) bool {
	if agent.TracesDraws() {
		pilotTraceShape(dst)
	}
	if !agent.Discards(agent.DiscardScene) {
		return false
	}
	img, _ := dst.(*Image)
	return img != nil && !img.isDisposed() && img.image.PilotDiscard(nil)
}
