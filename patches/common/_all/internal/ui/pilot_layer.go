// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"
	"unsafe"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// PilotTextTarget returns an *ebiten.Image's layer, the part of the layer that the image covers,
// and where in the layer its point (0, 0) is. The layer is nil if the image cannot be drawn on.
// Package ebiten sets this variable, which lets package pilottext reach what that does not export.
var PilotTextTarget func(dst any) (layer *agent.Layer, clip image.Rectangle, originX, originY int)

// pilotLayer is what the agent knows of an image's contents.
type pilotLayer = agent.Layer

func newPilotLayer(width, height int) pilotLayer {
	return agent.NewLayer(width, height)
}

// PilotLayer returns the image's layer.
func (i *Image) PilotLayer() *agent.Layer {
	return &i.pilot
}

// pilotReadSource returns the pixels of a part of an image. It is called in a frame.
func pilotReadSource(source agent.LayerSource) *image.RGBA {
	// Every layer is a field of its image. A pointer back to the image would be a cycle,
	// which keeps a finalizer from running.
	img := (*Image)(unsafe.Add(unsafe.Pointer(source.Layer), -int(unsafe.Offsetof(Image{}.pilot))))
	pixels := image.NewRGBA(source.Region)
	if img.mipmap != nil {
		img.ReadPixels(pixels.Pix, source.Region)
	}
	return pixels
}
