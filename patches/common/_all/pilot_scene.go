// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// This file tells an image's layer of each draw, from which the agent follows text and lists draws.

func init() {
	ui.PilotTextTarget = pilotTextTarget
}

func pilotTextTarget(dst any) (layer *agent.Layer, clip image.Rectangle, originX, originY int) {
	img, _ := dst.(*Image)
	if img == nil || img.isDisposed() || agent.Discards(agent.DiscardScene) {
		return nil, image.Rectangle{}, 0, 0
	}
	// The drawing that package vector has put off lies under the text, so it must be noted first.
	img.pilotSettle()
	originX, originY = img.adjustPosition(0, 0)
	return img.image.PilotLayer(), img.adjustedBounds(), originX, originY
}

// pilotDrawImage notes a draw of an image as one quad. recolors is set if it has a color matrix.
func (i *Image) pilotDrawImage(
	src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors bool,
) {
	i.pilotNoteDraw(agent.DrawsImage, []*Image{src}, vertices, indices, blend, recolors)
}

// pilotDrawTriangles notes a draw of triangles of an image. recolors is set if it has a color matrix.
func (i *Image) pilotDrawTriangles(
	src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors bool,
) {
	i.pilotNoteDraw(agent.DrawsTriangles, []*Image{src}, vertices, indices, blend, recolors)
}

// pilotDrawShader notes a draw with a shader.
func (i *Image) pilotDrawShader(srcs *[4]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend) {
	const recolors = true
	i.pilotNoteDraw(agent.DrawsShader, srcs[:], vertices, indices, blend, recolors)
}

// pilotNoteDraw tells the image's layer of a draw. Any of srcs may be nil.
func (i *Image) pilotNoteDraw(
	kind agent.LayerDrawKind, srcs []*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend,
	recolors bool,
) {
	layer := i.image.PilotLayer()
	if layer.IsWrittenOn() || agent.Discards(agent.DiscardScene) {
		return
	}
	// The fields are set one by one, as a literal would be copied, which slows every draw.
	var draw agent.LayerDraw
	draw.Kind = kind
	draw.Clip = i.adjustedBounds()
	draw.Vertices = vertices
	draw.Stride = graphics.VertexFloatCount
	draw.Indices = indices
	draw.Blend = pilotBlend(blend)
	draw.Recolors = recolors
	for n, src := range srcs {
		if src != nil {
			draw.Sources[n].Layer = src.image.PilotLayer()
			draw.Sources[n].Region = src.adjustedBounds()
		}
	}
	layer.Draw(&draw)
}

func (i *Image) pilotSource() agent.LayerSource {
	return agent.LayerSource{
		Layer:  i.image.PilotLayer(),
		Region: i.adjustedBounds(),
	}
}

// pilotBlend sorts a blend by what it does to the text that lies under it.
func pilotBlend(blend graphicsdriver.Blend) agent.LayerBlend {
	switch blend {
	case graphicsdriver.BlendSourceOver:
		return agent.BlendsOver
	case graphicsdriver.BlendCopy:
		return agent.BlendsCopy
	case graphicsdriver.BlendClear:
		return agent.BlendsClear
	}
	addsSource := blend.BlendFactorSourceRGB != graphicsdriver.BlendFactorZero
	multipliesBySource := blend.BlendFactorDestinationRGB == graphicsdriver.BlendFactorSourceColor
	if addsSource || multipliesBySource {
		return agent.BlendsMix
	}
	return agent.BlendsMask
}

// pilotTraceShape notes who gives package vector a path, which that will draw together with others
// when the image is next used. Drawing those others now gives each path its own draw.
func pilotTraceShape(dst any) {
	if img, _ := dst.(*Image); img != nil && !img.isDisposed() {
		img.pilotSettle()
		img.image.PilotLayer().NoteShape()
	}
}
