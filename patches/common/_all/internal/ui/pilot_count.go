// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// This file tells the agent what it needs to count draws, draw calls and the bytes of images.

var pilotCounter = agent.ImageCounter()

func (i *Image) pilotCounted() agent.CountedImage {
	return agent.CountedImage{
		Tally:     &i.pilotContents.tally,
		Size:      image.Pt(i.width, i.height),
		Unmanaged: i.imageType != atlas.ImageTypeRegular,
	}
}

// PilotIgnore keeps the agent from following a new image that is not the game's.
func (i *Image) PilotIgnore() {
	i.pilot.Ignore()
	pilotCounter.Ignore(i.pilotCounted())
}

func (i *Image) pilotCountDraw(
	srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, blend graphicsdriver.Blend,
	srcRegions *[graphics.ShaderSrcImageCount]image.Rectangle, shader *Shader, uniforms []uint32, fillRule byte,
) {
	// Only a fill draws from the white image. An opaque one is counted as blended, as it is in
	// a game that ships, although the render queue has it copied.
	const alphaIndex = 7
	if srcs[0] == i.ui.whiteImage && vertices[alphaIndex] == 1 {
		blend = graphicsdriver.BlendSourceOver
	}
	// The fields are set one by one, as a literal would be copied, which slows every draw.
	var draw agent.CountedDraw
	draw.Target = i.pilotCounted()
	draw.Regions = *srcRegions
	draw.Shader = shader.shader
	draw.Style = graphicscommand.PilotPackStyle(blend, fillRule)
	draw.Uniforms = uniforms
	for n, src := range srcs {
		if src != nil {
			draw.Sources[n] = src.pilotCounted()
		}
	}
	pilotCounter.Drawn(&draw)
}
