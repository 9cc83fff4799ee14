// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package ui

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// These are the hooks of a build without the agent. The other pilot files say what each is for.

const pilotHeadless = false

func PilotDrives() bool {
	return false
}

func PilotFocused(actual bool) bool {
	return actual
}

func pilotBusy() bool {
	return false
}

func pilotSkipsDraw() (bool, error) {
	return false, nil
}

func pilotFillsByBlending() bool {
	return true
}

func pilotFrame(view pilotView) (handled bool, err error) {
	return false, nil
}

func (u *UserInterface) pilotInitHeadless() bool {
	return false
}

func pilotWindow(actual Window) Window {
	return actual
}

type pilotLayer struct{}

func newPilotLayer(width, height int) pilotLayer {
	return pilotLayer{}
}

func (pilotLayer) Fill(region image.Rectangle, alpha float32) {
}

type pilotContents struct{}

func pilotImageType(width, height int, asked atlas.ImageType) atlas.ImageType {
	return asked
}

func PilotDiscardsShape(dst any) bool {
	return false
}

func (i *Image) pilotDeallocated() {
}

func (i *Image) pilotNoteDraw(
	srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend,
	dstRegion image.Rectangle, srcRegions *[graphics.ShaderSrcImageCount]image.Rectangle, shader *Shader,
	uniforms []uint32, fillRule byte, canSkipMipmap, antialias bool,
) bool {
	return false
}

func (i *Image) pilotNoteWrite(pixels []byte, region image.Rectangle) {
}

func PilotDiscardsEverything() bool {
	return false
}

func (i *Image) pilotNoteRead() {
}
