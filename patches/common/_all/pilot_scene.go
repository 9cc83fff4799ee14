// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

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
	draw := agent.LayerDraw{
		Kind:     agent.DrawsImage,
		Recolors: recolors,
		Vertices: vertices,
		Indices:  indices,
	}
	draw.Sources[0] = src.pilotSource()
	i.pilotNoteDraw(&draw, blend)
}

// pilotDrawTriangles notes a draw of triangles of an image. recolors is set if it has a color matrix.
func (i *Image) pilotDrawTriangles(
	src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors bool,
) {
	draw := agent.LayerDraw{
		Kind:     agent.DrawsTriangles,
		Recolors: recolors,
		Vertices: vertices,
		Indices:  indices,
	}
	draw.Sources[0] = src.pilotSource()
	i.pilotNoteDraw(&draw, blend)
}

// pilotDrawShader notes a draw with a shader.
func (i *Image) pilotDrawShader(srcs *[4]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend) {
	draw := agent.LayerDraw{
		Kind:     agent.DrawsShader,
		Recolors: true,
		Vertices: vertices,
		Indices:  indices,
	}
	for n, src := range srcs {
		if src != nil {
			draw.Sources[n] = src.pilotSource()
		}
	}
	i.pilotNoteDraw(&draw, blend)
}

// pilotNoteDraw fills in what all kinds of draw have in common, and tells the image's layer.
func (i *Image) pilotNoteDraw(draw *agent.LayerDraw, blend graphicsdriver.Blend) {
	draw.Clip = i.adjustedBounds()
	draw.Blend = pilotBlend(blend)
	draw.Stride = graphics.VertexFloatCount
	i.image.PilotLayer().Draw(draw)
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
