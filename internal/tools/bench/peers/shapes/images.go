package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// drawMarker draws a square whose place differs from tick to tick.
func drawMarker(dst *ebiten.Image, tick int) {
	const side = 20
	x := float32(3 * tick % screenWidth)
	y := float32(tick % screenHeight)
	vector.FillRect(dst, x, y, side, side, color.White, false)
}

// feedback puts a faded copy of the last frame in each frame, which therefore depends on all before it.
type feedback struct {
	clock
	frame    *ebiten.Image
	previous *ebiten.Image
}

func newFeedback() ebiten.Game {
	return &feedback{
		frame:    ebiten.NewImage(screenWidth, screenHeight),
		previous: ebiten.NewImage(screenWidth, screenHeight),
	}
}

func (g *feedback) Draw(screen *ebiten.Image) {
	g.frame, g.previous = g.previous, g.frame
	g.frame.Clear()
	var faded ebiten.DrawImageOptions
	faded.ColorScale.ScaleAlpha(0.9)
	g.frame.DrawImage(g.previous, &faded)
	drawMarker(g.frame, g.tick)
	screen.DrawImage(g.frame, nil)
}

// uncleared leaves a trail on an image that it darkens and never clears.
type uncleared struct {
	clock
	trail *ebiten.Image
}

func newUncleared() ebiten.Game {
	return &uncleared{trail: ebiten.NewImage(screenWidth, screenHeight)}
}

func (g *uncleared) Draw(screen *ebiten.Image) {
	vector.FillRect(g.trail, 0, 0, screenWidth, screenHeight, color.RGBA{A: 8}, false)
	drawMarker(g.trail, g.tick)
	screen.DrawImage(g.trail, nil)
}

// stencil fills anti-aliased shapes, which the engine draws through a stencil.
type stencil struct {
	clock
}

func newStencil() ebiten.Game { return &stencil{} }

func (g *stencil) Draw(screen *ebiten.Image) {
	const (
		circles = 40
		radius  = 7
	)
	for i := range circles {
		x := float32(i * screenWidth / circles)
		vector.FillCircle(screen, x, screenHeight/2, radius, color.White, true)
	}
	drawMarker(screen, g.tick)
}

// overlay makes an image in every frame, and leaves it to the garbage collector.
type overlay struct {
	clock
}

func newOverlay() ebiten.Game { return &overlay{} }

func (g *overlay) Draw(screen *ebiten.Image) {
	drawMarker(screen, g.tick)
	shade := ebiten.NewImage(screenWidth, screenHeight)
	shade.Fill(color.RGBA{B: 40, A: 128})
	screen.DrawImage(shade, nil)
}
