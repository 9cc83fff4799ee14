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

func init() {
	ui.PilotTextTarget = func(dst any) (layer *agent.Layer, clip image.Rectangle, x, y int) {
		i, _ := dst.(*Image)
		if i == nil || i.isDisposed() {
			return nil, clip, 0, 0
		}
		i.pilotSettle() // What package vector has put off lies under the text.
		x, y = i.adjustPosition(0, 0)
		return i.image.PilotLayer(), i.adjustedBounds(), x, y
	}
}

// pilotDrawImage notes a draw of one image, which is a quad unless triangles is set.
func (i *Image) pilotDrawImage(src *Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend, recolors, triangles bool) {
	d := agent.LayerDraw{
		Kind: agent.DrawsImage, Clip: i.adjustedBounds(), Blend: pilotBlend(blend), Recolors: recolors,
		Vertices: vertices, Stride: graphics.VertexFloatCount, Indices: indices,
	}
	if triangles {
		d.Kind = agent.DrawsTriangles
	}
	d.Sources[0] = src.pilotSource()
	i.image.PilotLayer().Draw(&d)
}

// pilotDrawShader notes a draw with a shader.
func (i *Image) pilotDrawShader(srcs *[4]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend) {
	d := agent.LayerDraw{
		Kind: agent.DrawsShader, Clip: i.adjustedBounds(), Blend: pilotBlend(blend), Recolors: true,
		Vertices: vertices, Stride: graphics.VertexFloatCount, Indices: indices,
	}
	for n, src := range srcs {
		if src != nil {
			d.Sources[n] = src.pilotSource()
		}
	}
	i.image.PilotLayer().Draw(&d)
}

func (i *Image) pilotSource() agent.LayerSource {
	return agent.LayerSource{Layer: i.image.PilotLayer(), Region: i.adjustedBounds()}
}

func pilotBlend(b graphicsdriver.Blend) agent.LayerBlend {
	switch {
	case b == graphicsdriver.BlendSourceOver:
		return agent.BlendsOver
	case b == graphicsdriver.BlendCopy:
		return agent.BlendsCopy
	case b == graphicsdriver.BlendClear:
		return agent.BlendsClear
	case b.BlendFactorSourceRGB == graphicsdriver.BlendFactorZero && b.BlendFactorDestinationRGB != graphicsdriver.BlendFactorSourceColor:
		return agent.BlendsMask
	}
	return agent.BlendsMix
}

func (g *pilotGame) NewOffscreenImage(width, height int) *ui.Image {
	offscreen := g.gameForUI.NewOffscreenImage(width, height)
	agent.SetScreen(offscreen.PilotLayer())
	return offscreen
}

func (g *pilotGame) NewScreenImage(width, height int) *ui.Image {
	screen := g.gameForUI.NewScreenImage(width, height)
	screen.PilotLayer().Ignore()
	return screen
}

func (g *pilotGame) LayerOf(value any) *agent.Layer {
	i, _ := value.(*Image)
	if i == nil || i.isDisposed() || i.isSubImage() {
		return nil
	}
	return i.image.PilotLayer()
}
