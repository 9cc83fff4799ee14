// Command input reads input in Update and in Draw.
package main

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

type game struct{ open bool }

func (g *game) Update() error {
	g.open = inpututil.IsKeyJustPressed(0)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if ebiten.IsKeyPressed(0) || inpututil.KeyPressDuration(0) > 5 {
		screen.Fill(nil)
	}
	if g.open && isClicked() {
		screen.Fill(nil)
	}
}

func isClicked() bool {
	return inpututil.IsKeyJustReleased(0) // want "Draw calls inpututil.IsKeyJustReleased"
}

func (*game) Layout(w, h int) (int, int) { return w, h }

func main() { _ = ebiten.RunGame(&game{}) }
