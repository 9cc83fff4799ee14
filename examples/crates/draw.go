package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"log"
	"slices"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// These sizes are in pixels.
const (
	cellSize = 32
	// boardShift moves the board down from the middle of the screen, away from the status line.
	boardShift = 16

	// A margin is the space between the edge of a cell and what is drawn in it.
	wallMargin   = 1
	goalMargin   = 12
	crateMargin  = 4
	playerMargin = 4
)

var (
	floorColor = color.RGBA{R: 0x1d, G: 0x23, B: 0x30, A: 0xff}
	wallColor  = color.RGBA{R: 0x4a, G: 0x56, B: 0x70, A: 0xff}
	goalColor  = color.RGBA{R: 0x5f, G: 0xc9, B: 0x7a, A: 0xff}
	crateColor = color.RGBA{R: 0xd9, G: 0x9a, B: 0x4e, A: 0xff}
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
	g.board.draw(screen)
	g.drawStatus(screen)
	drawRestartButton(screen)
}

func (b board) draw(screen *ebiten.Image) {
	for _, wall := range b.walls {
		b.fillCell(screen, wall, wallMargin, wallColor)
	}
	for _, goal := range b.goals {
		b.fillCell(screen, goal, goalMargin, goalColor)
	}
	for _, crate := range b.crates {
		b.fillCell(screen, crate, crateMargin, crateColor)
		if slices.Contains(b.goals, crate) {
			b.fillCell(screen, crate, crateMargin, goalColor)
		}
	}

	corner := b.cornerOf(b.player)
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(float64(corner.X+playerMargin), float64(corner.Y+playerMargin))
	screen.DrawImage(playerSprite(), &op)
}

// cornerOf returns where a cell's top left corner is on the screen.
func (b board) cornerOf(c cell) image.Point {
	left := (screenWidth - b.size.x*cellSize) / 2
	top := (screenHeight-b.size.y*cellSize)/2 + boardShift
	return image.Pt(left+c.x*cellSize, top+c.y*cellSize)
}

func (b board) fillCell(screen *ebiten.Image, c cell, margin int, clr color.Color) {
	square := image.Rect(0, 0, cellSize, cellSize).Add(b.cornerOf(c))
	fillRect(screen, square.Inset(margin), clr)
}

func (g *game) drawStatus(screen *ebiten.Image) {
	status := fmt.Sprintf("Level %d   Moves %d", g.level, len(g.history))
	if g.won {
		status += "   You win!"
	}
	ebitenutil.DebugPrintAt(screen, status, 6, 5)
}

func drawRestartButton(screen *ebiten.Image) {
	fillRect(screen, restartButton, wallColor)
	ebitenutil.DebugPrintAt(screen, "Restart", restartButton.Min.X+10, restartButton.Min.Y+1)
}

func fillRect(screen *ebiten.Image, r image.Rectangle, clr color.Color) {
	vector.FillRect(screen, float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()), clr, false)
}
