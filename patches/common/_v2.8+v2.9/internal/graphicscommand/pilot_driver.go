// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"github.com/hajimehoshi/ebiten/v2/internal/builtinshader"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/shaderir"
)

// This file has the calls to and from a graphics driver whose form is that of v2.8 and v2.9.

func (d *pilotDriver) End(present bool) error {
	return d.end(present)
}

func (d *pilotDriver) DrawTriangles(
	dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID,
	shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, indexOffset int,
	blend graphicsdriver.Blend, uniforms []uint32, fillRule graphicsdriver.FillRule,
) error {
	d.enqueue(&pilotDrawCall{
		dst:         dst,
		srcs:        srcs,
		shader:      shader,
		regions:     regions,
		indexOffset: indexOffset,
		blend:       blend,
		uniforms:    uniforms,
		fillRule:    byte(fillRule),
	})
	return nil
}

// pilotEnd ends a frame, whether or not it is shown. The drivers of these versions free a frame's
// buffers only when they present it, so those that have any are given the method PilotEndFrame.
func pilotEnd(driver graphicsdriver.Graphics, present bool) error {
	if err := driver.End(present); err != nil || present {
		return err
	}
	if keeper, ok := driver.(interface{ PilotEndFrame() error }); ok {
		return keeper.PilotEndFrame()
	}
	return nil
}

// PilotUnpresented returns the driver to swap buffers with for a frame that is not to be shown.
func PilotUnpresented(driver graphicsdriver.Graphics) graphicsdriver.Graphics {
	if pilotDefersRendering {
		// The render queue presents only a screen that has been drawn on.
		return driver
	}
	return unpresentedDriver{Graphics: driver}
}

// unpresentedDriver ends the frames that it is told to present, without showing them.
type unpresentedDriver struct {
	graphicsdriver.Graphics
}

func (d unpresentedDriver) End(bool) error {
	return pilotEnd(d.Graphics, false)
}

func (c *pilotDrawCall) sendTo(driver graphicsdriver.Graphics) error {
	fillRule := graphicsdriver.FillRule(c.fillRule)
	return driver.DrawTriangles(c.dst, c.srcs, c.shader, c.regions, c.indexOffset, c.blend, c.uniforms, fillRule)
}

func (c *drawTrianglesCommand) pilotFillsAll() bool {
	return c.fillRule == graphicsdriver.FillRuleFillAll
}

// PilotSourceOf identifies a shader by its source code.
func PilotSourceOf(program *shaderir.Program) [16]byte {
	return program.SourceHash
}

// pilotPlainShader is PilotSourceOf for one of the engine's default shaders.
func pilotPlainShader(filter builtinshader.Filter) [16]byte {
	// The engine's own source is valid.
	source, _ := graphics.CalcSourceHash(builtinshader.ShaderSource(filter, builtinshader.AddressUnsafe, false))
	return source
}
