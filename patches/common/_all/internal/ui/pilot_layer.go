// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// PilotTextTarget returns, for an *ebiten.Image that can be drawn on, its layer,
// its place in that, and where its 0,0 is. Package ebiten sets it.
var PilotTextTarget func(dst any) (layer *agent.Layer, clip image.Rectangle, x, y int)

// pilotLayer is what the agent knows of an image's contents.
type pilotLayer = agent.Layer

func newPilotLayer(width, height int) pilotLayer {
	return agent.NewLayer(width, height)
}

// PilotLayer returns the image's layer.
func (i *Image) PilotLayer() *agent.Layer {
	return &i.pilot
}
