//go:build before210

package main

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

func (d *strictDriver) End(present bool) error {
	return errors.Join(d.end(present), d.Graphics.End(present))
}

// PilotEndFrame is the method that the patches add to the drivers of these versions.
func (d *strictDriver) PilotEndFrame() error {
	d.require(!d.inBatch, "a frame ends inside a batch")
	d.heldBuffers = 0
	return d.Graphics.(interface{ PilotEndFrame() error }).PilotEndFrame()
}

func (d *strictDriver) DrawTriangles(
	dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID,
	shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, indexOffset int,
	blend graphicsdriver.Blend, uniforms []uint32, fillRule graphicsdriver.FillRule,
) error {
	d.draw(dst)
	return d.Graphics.DrawTriangles(dst, srcs, shader, regions, indexOffset, blend, uniforms, fillRule)
}
