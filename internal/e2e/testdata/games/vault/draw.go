package main

import (
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	stone = color.RGBA{R: 0x4a, G: 0x56, B: 0x70, A: 0xff}
	// colors has the colour of each kind of cell. A pit has none.
	colors = map[byte]color.RGBA{
		'C': {R: 0xd9, G: 0x9a, B: 0x4e, A: 0xff},
		'D': {R: 0x5f, G: 0xc9, B: 0x7a, A: 0xff},
		'^': {R: 0xe0, G: 0x50, B: 0x50, A: 0xff},
		'.': stone,
	}
)

func fill(screen *ebiten.Image, box image.Rectangle, c color.Color) {
	if part, ok := screen.SubImage(box).(*ebiten.Image); ok {
		part.Fill(c)
	}
}

// draw paints the level with the player in the middle of the screen, and bars for health and items.
func (p *player) draw(screen *ebiten.Image) {
	camera := p.x - screenWidth/2
	firstCell := max(0, camera/cellWidth)
	endCell := min(len(level), (camera+screenWidth)/cellWidth+1)
	for i := firstCell; i < endCell; i++ {
		x := i*cellWidth - camera
		fill(screen, image.Rect(x, ground, x+cellWidth, screenHeight), colors[level[i]])
	}
	feet := ground - p.air*(jumpTicks-p.air)/5
	fill(screen, image.Rect(screenWidth/2-5, feet-16, screenWidth/2+5, feet), color.White)
	fill(screen, image.Rect(4, 4, 4+p.hp, 10), colors['^'])
	fill(screen, image.Rect(4, 14, 4+8*p.items, 20), colors['C'])
}
