package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"image/color"
	"image/png"
	"log"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const cellSize = 32

var (
	floorColor = color.RGBA{0x1d, 0x23, 0x30, 0xff}
	wallColor  = color.RGBA{0x4a, 0x56, 0x70, 0xff}
	goalColor  = color.RGBA{0x5f, 0xc9, 0x7a, 0xff}
	crateColor = color.RGBA{0xd9, 0x9a, 0x4e, 0xff}
)

//go:embed player.png
var playerPNG []byte

var playerSprite = sync.OnceValue(func() *ebiten.Image {
	sprite, err := png.Decode(bytes.NewReader(playerPNG))
	if err != nil {
		log.Fatal(err)
	}
	return ebiten.NewImageFromImage(sprite)
})

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(floorColor)
	b := g.board
	corner := func(c cell) (x, y float32) {
		return float32((screenWidth-b.size.x*cellSize)/2 + c.x*cellSize), float32(16 + (screenHeight-b.size.y*cellSize)/2 + c.y*cellSize)
	}
	square := func(c cell, margin float32, clr color.Color) {
		x, y := corner(c)
		vector.FillRect(screen, x+margin, y+margin, cellSize-2*margin, cellSize-2*margin, clr, false)
	}
	for _, c := range b.walls {
		square(c, 1, wallColor)
	}
	for _, c := range b.goals {
		square(c, 12, goalColor)
	}
	for _, c := range b.crates {
		if square(c, 4, crateColor); slices.Contains(b.goals, c) {
			square(c, 4, goalColor)
		}
	}
	x, y := corner(b.player)
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(float64(x)+4, float64(y)+4)
	screen.DrawImage(playerSprite(), &op)

	status := fmt.Sprintf("Level %d   Moves %d", g.level, len(g.history))
	if g.won {
		status += "   You win!"
	}
	ebitenutil.DebugPrintAt(screen, status, 6, 5)
	r := restartButton
	vector.FillRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), wallColor, false)
	ebitenutil.DebugPrintAt(screen, "Restart", r.Min.X+10, r.Min.Y+1)
}
