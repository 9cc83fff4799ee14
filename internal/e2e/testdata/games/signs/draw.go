package main

import (
	"fmt"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// inkColor returns the colour of the text "ink n", which nothing else on the screen has.
func inkColor(n int) color.Color {
	return color.RGBA{R: uint8(n), G: 0xff, B: 0x40, A: 0xff}
}

func drawText(dst *ebiten.Image, s string, x, y float64, c color.Color) {
	op := &text.DrawOptions{}
	op.LineSpacing = 30
	op.GeoM.Translate(x, y)
	op.ColorScale.ScaleWithColor(c)
	text.Draw(dst, s, face, op)
}

// drawInk draws "ink n" in its own colour.
func drawInk(dst *ebiten.Image, n int, x, y float64) {
	drawText(dst, fmt.Sprint("ink ", n), x, y, inkColor(n))
}

func subImage(img *ebiten.Image, x, y, width, height int) *ebiten.Image {
	sub, _ := img.SubImage(image.Rect(x, y, x+width, y+height)).(*ebiten.Image)
	return sub
}

func drawImage(dst, src *ebiten.Image, x, y float64) {
	drawImageWith(dst, src, x, y, ebiten.DrawImageOptions{})
}

// drawImageWith applies the options' own transform first, and then moves the image to x, y.
func drawImageWith(dst, src *ebiten.Image, x, y float64, op ebiten.DrawImageOptions) {
	op.GeoM.Translate(x, y)
	dst.DrawImage(src, &op)
}
