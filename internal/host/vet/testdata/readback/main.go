// Command readback reads pixels in loops, rightly and wrongly.
package main

import "github.com/hajimehoshi/ebiten/v2"

type game struct {
	canvas, mask *ebiten.Image
	tiles        []*ebiten.Image
	pixels       []byte
	spraying     bool
}

func (g *game) Update() error {
	if g.spraying {
		g.spray()
		g.bake()
	}
	return nil
}

func (g *game) spray() {
	for x := range 9 {
		if g.canvas.At(x, 0) == nil { // want "Image.At reads an image in a loop that also draws on it"
			g.canvas.DrawImage(g.mask, nil)
		}
	}
}

func (g *game) bake() {
	for range 9 {
		g.canvas.Fill(nil)
		g.canvas.ReadPixels(g.pixels)
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	for range 9 {
		screen.DrawImage(g.mask, nil)
		screen.ReadPixels(g.pixels) // want "Image.ReadPixels reads an image in a loop"
	}
	for x := range 9 {
		screen.Fill(g.mask.At(x, 0))
		g.canvas.Set(x, 0, g.canvas.At(x, 1))
	}
	for _, tile := range g.tiles {
		tile.Fill(nil)
		tile.At(0, 0)
	}
	for y := range 9 {
		g.canvas.Fill(nil)
		for x := range 9 {
			g.canvas.At(x, y)
		}
	}
	screen.At(0, 0)
}

func (*game) Layout(w, h int) (int, int) { return w, h }

func main() { _ = ebiten.RunGame(&game{}) }
