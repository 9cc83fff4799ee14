// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// These are the driver's methods as these versions of the engine spell them.

func (d *pilotDriver) End(present bool) error {
	return d.end(present)
}

func (d *pilotDriver) DrawTriangles(dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID, shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, first int, blend graphicsdriver.Blend, uniforms []uint32, rule graphicsdriver.FillRule) error {
	return d.drawTriangles(dst, srcs, shader, regions, first, blend, uniforms, byte(rule))
}

func pilotEnd(driver graphicsdriver.Graphics, present bool) error {
	return driver.End(present)
}

func pilotDraw(driver graphicsdriver.Graphics, dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID, shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, first int, blend graphicsdriver.Blend, uniforms []uint32, rule byte) error {
	return driver.DrawTriangles(dst, srcs, shader, regions, first, blend, uniforms, graphicsdriver.FillRule(rule))
}

func (c *drawTrianglesCommand) pilotFillsAll() bool {
	return c.fillRule == graphicsdriver.FillRuleFillAll
}
