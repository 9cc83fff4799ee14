// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

import (
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// These are the driver's methods as this version of the engine spells them.

func (d *pilotDriver) End(mode graphicsdriver.FlushMode) error {
	return d.end(mode == graphicsdriver.FlushModePresent)
}

func (d *pilotDriver) DrawTriangles(dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID, shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, first int, blend graphicsdriver.Blend, uniforms []uint32) error {
	return d.drawTriangles(dst, srcs, shader, regions, first, blend, uniforms, 0)
}

func pilotEnd(driver graphicsdriver.Graphics, present bool) error {
	if present {
		return driver.End(graphicsdriver.FlushModePresent)
	}
	return driver.End(graphicsdriver.FlushModeEndFrame)
}

func pilotDraw(driver graphicsdriver.Graphics, dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID, shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, first int, blend graphicsdriver.Blend, uniforms []uint32, _ byte) error {
	return driver.DrawTriangles(dst, srcs, shader, regions, first, blend, uniforms)
}

func (c *drawTrianglesCommand) pilotFillsAll() bool {
	return true
}
