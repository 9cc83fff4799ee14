// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphics"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// This file follows each image's pixels, as far as that can be done without rendering them.

// pilotHashes is set if each image keeps a hash of its commands.
var pilotHashes = agent.HashesImages()

// PilotDiscardsShape reports whether a shape for an *ebiten.Image is to be left out before it is
// made into triangles. Package ebiten sets this variable, for package vector.
var PilotDiscardsShape func(dst any) bool

// pilotSafeSide is a size of image that any renderer can make.
const pilotSafeSide = 4096

// pilotContents is what is known of an image's pixels.
type pilotContents struct {
	// hash is guarded by whatever guards drawing on the image.
	hash agent.ImageHash
	// incomplete is set once a draw on the image has been discarded.
	incomplete atomic.Bool
	// tally is guarded by pilotCounter.
	tally agent.ImageTally
}

// pilotImageType is told of each new image, and returns the type for it.
func pilotImageType(width, height int, asked atlas.ImageType) atlas.ImageType {
	pilotCounter.Made(image.Pt(width, height))
	if asked == atlas.ImageTypeRegular && agent.ImageMade(width, height) {
		return atlas.ImageTypeUnmanaged
	}
	return asked
}

func (i *Image) pilotBounds() image.Rectangle {
	return image.Rect(0, 0, i.width, i.height)
}

func (i *Image) pilotDeallocated() {
	i.pilot.Fill(i.pilotBounds(), 0)
	i.pilotContents.hash = 0
	pilotCounter.Deallocated(i.pilotCounted())
	// A look makes and frees an image of another type, and must change nothing.
	if i.imageType == atlas.ImageTypeRegular {
		agent.ImageDeallocated(i.width, i.height)
	}
}

// PilotDiscard notes that a draw from src, which may be nil, is not to be made, and reports
// whether it can be left out. One that the engine may refuse cannot, so that it fails as it would.
func (i *Image) PilotDiscard(src *Image) bool {
	if !i.pilotContents.incomplete.Load() {
		i.pilotContents.incomplete.Store(true)
	}
	return src != i && i.pilotIsSafe() && (src == nil || src.pilotIsSafe())
}

func (i *Image) pilotIsSafe() bool {
	return i.width <= pilotSafeSide && i.height <= pilotSafeSide
}

// pilotNoteDraw is told of each draw, and reports whether it is to be discarded.
func (i *Image) pilotNoteDraw(
	srcs *[graphics.ShaderSrcImageCount]*Image, vertices []float32, indices []uint32, blend graphicsdriver.Blend,
	dstRegion image.Rectangle, srcRegions *[graphics.ShaderSrcImageCount]image.Rectangle, shader *Shader,
	uniforms []uint32, fillRule byte, canSkipMipmap, antialias bool,
) bool {
	if agent.Discards(agent.DiscardPixels) {
		discards := true
		for _, src := range srcs {
			discards = discards && i.PilotDiscard(src)
		}
		return discards
	}
	i.pilotCountDraw(srcs, vertices, blend, srcRegions, shader, uniforms, fillRule)
	if !pilotHashes {
		return false
	}
	command := agent.ImageCommand{
		SourceRegions: *srcRegions,
		Clip:          dstRegion,
		Shader:        shader.shader.PilotSource(),
		Style:         graphicscommand.PilotPackStyle(blend, fillRule) | pilotFlags(canSkipMipmap, antialias),
		Vertices:      vertices,
		Indices:       indices,
		Uniforms:      uniforms,
	}
	for n, src := range srcs {
		if src != nil {
			command.Sources[n] = src.pilotContents.hash
		}
	}
	// Only a fill draws from the white image.
	if srcs[0] == i.ui.whiteImage && dstRegion == i.pilotBounds() {
		i.pilotContents.hash = 0
	}
	i.pilotContents.hash = i.pilotContents.hash.Drawn(&command)
	return false
}

// pilotFlags returns the bits for a style's last byte, which is free.
func pilotFlags(canSkipMipmap, antialias bool) uint64 {
	var flags uint64
	if canSkipMipmap {
		flags |= 1 << 56
	}
	if antialias {
		flags |= 1 << 57
	}
	return flags
}

// pilotNoteWrite is told of each write of pixels that the engine has accepted.
func (i *Image) pilotNoteWrite(pixels []byte, region image.Rectangle) {
	i.pilot.WritePixels(region, pixels)
	pilotCounter.Written(i.pilotCounted())
	if !pilotHashes {
		return
	}
	if region == i.pilotBounds() {
		i.pilotContents.hash = 0
	}
	i.pilotContents.hash = i.pilotContents.hash.Written(region, pixels)
}

// PilotDiscardsEverything reports whether a benchmark wants text and writes of pixels left out too.
func PilotDiscardsEverything() bool {
	return agent.Discards(agent.DiscardEverything)
}

// pilotNoteRead is called before each read of pixels.
func (i *Image) pilotNoteRead() {
	if i.pilotContents.incomplete.Load() {
		agent.ReadDiscarded()
	}
}

func (p *piloted) pictureHash() uint64 {
	offscreen := p.ui.context.offscreen
	return uint64(offscreen.pilotContents.hash.Sized(offscreen.pilotBounds().Size()))
}
