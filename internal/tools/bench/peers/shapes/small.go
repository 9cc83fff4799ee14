package main

import (
	"image/color"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

// swarm draws many small sprites.
type swarm struct {
	clock
	image   *ebiten.Image
	sprites []sprite
}

type sprite struct {
	x, y   int
	dx, dy int
}

func newSwarm() ebiten.Game {
	const (
		count    = 20_000
		side     = 4
		maxSpeed = 3
	)
	g := &swarm{image: ebiten.NewImage(side, side)}
	g.image.Fill(color.White)
	for range count {
		g.sprites = append(g.sprites, sprite{
			x:  rand.IntN(screenWidth),
			y:  rand.IntN(screenHeight),
			dx: 1 + rand.IntN(maxSpeed),
			dy: 1 + rand.IntN(maxSpeed),
		})
	}
	return g
}

func (g *swarm) Update() error {
	for i := range g.sprites {
		s := &g.sprites[i]
		s.x = (s.x + s.dx) % screenWidth
		s.y = (s.y + s.dy) % screenHeight
	}
	return nil
}

func (g *swarm) Draw(screen *ebiten.Image) {
	var options ebiten.DrawImageOptions
	for _, s := range g.sprites {
		options.GeoM.Reset()
		options.GeoM.Translate(float64(s.x), float64(s.y))
		screen.DrawImage(g.image, &options)
	}
}

// pixelScale is how many times larger the screen is than the canvas of pixels.
const pixelScale = 5

// pixels reads and writes each pixel of a canvas in every frame.
type pixels struct {
	clock
	canvas *ebiten.Image
}

func newPixels() ebiten.Game {
	return &pixels{canvas: ebiten.NewImage(screenWidth/pixelScale, screenHeight/pixelScale)}
}

func (g *pixels) Draw(screen *ebiten.Image) {
	size := g.canvas.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			red, _, _, _ := g.canvas.At(x, y).RGBA()
			g.canvas.Set(x, y, color.RGBA{R: uint8(x + y + g.tick), G: uint8(red >> 8), A: 0xff})
		}
	}
	var options ebiten.DrawImageOptions
	options.GeoM.Scale(pixelScale, pixelScale)
	screen.DrawImage(g.canvas, &options)
}
