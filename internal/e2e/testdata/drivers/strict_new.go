//go:build !before210

package main

import (
	"errors"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

func (d *strictDriver) End(mode graphicsdriver.FlushMode) error {
	if mode == graphicsdriver.FlushModeEndFrame {
		d.heldBuffers = 0
	}
	return errors.Join(d.end(mode == graphicsdriver.FlushModePresent), d.Graphics.End(mode))
}

func (d *strictDriver) DrawTriangles(
	dst graphicsdriver.ImageID, srcs [graphics.ShaderSrcImageCount]graphicsdriver.ImageID,
	shader graphicsdriver.ShaderID, regions []graphicsdriver.DstRegion, indexOffset int,
	blend graphicsdriver.Blend, uniforms []uint32,
) error {
	d.draw(dst)
	return d.Graphics.DrawTriangles(dst, srcs, shader, regions, indexOffset, blend, uniforms)
}
