// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package graphicscommand

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// These are the hooks of a build without the agent. The other pilot files say what each is for.

func pilotFlushTarget(driver graphicsdriver.Graphics, sync bool) (graphicsdriver.Graphics, bool, func(func(), bool)) {
	return driver, sync, runOnRenderThread
}

func (q *commandQueue) pilotExtend(
	dst *Image, srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, indices []uint32,
	blend graphicsdriver.Blend, dstRegion image.Rectangle, shader *Shader, uniforms []uint32,
) bool {
	return false
}
