// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"github.com/hajimehoshi/ebiten/v2/internal/builtinshader"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/legacyshader"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// This file has the calls to and from a graphics driver whose form is that of v2.10.

func (d *pilotDriver) End(mode graphicsdriver.FlushMode) error {
	return d.end(mode == graphicsdriver.FlushModePresent)
}

func (d *pilotDriver) DrawTriangles(
	dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID,
	shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, indexOffset int,
	blend graphicsdriver.Blend, uniforms []uint32,
) error {
	d.enqueue(&pilotDrawCall{
		dst:         dst,
		srcs:        srcs,
		shader:      shader,
		regions:     regions,
		indexOffset: indexOffset,
		blend:       blend,
		uniforms:    uniforms,
		fillRule:    pilotFillAll,
	})
	return nil
}

func pilotEnd(driver graphicsdriver.Graphics, present bool) error {
	if present {
		return driver.End(graphicsdriver.FlushModePresent)
	}
	return driver.End(graphicsdriver.FlushModeEndFrame)
}

func (c *pilotDrawCall) sendTo(driver graphicsdriver.Graphics) error {
	return driver.DrawTriangles(c.dst, c.srcs, c.shader, c.regions, c.indexOffset, c.blend, c.uniforms)
}

// pilotFillsAll is always true, as the drivers of this version have no fill rules.
func (c *drawTrianglesCommand) pilotFillsAll() bool {
	return true
}

// PilotSourceOf identifies a shader by its source code.
func PilotSourceOf(program *shaderir.Program) [16]byte {
	return program.SourceID
}

// pilotPlainShader is PilotSourceOf for one of the engine's default shaders.
func pilotPlainShader(filter builtinshader.Filter) [16]byte {
	// The engine's own source is valid.
	source, _ := legacyshader.CalcSourceID(builtinshader.ShaderSource(filter, builtinshader.AddressUnsafe))
	return source
}
