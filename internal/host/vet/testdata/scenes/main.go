// Command scenes has its mistakes in other packages, behind interfaces.
package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/game/scenes/level"
)

type game struct{ scene level.Scene }

func (g *game) Update() error {
	g.scene = g.scene.Update()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) { g.scene.Draw(screen) }
func (*game) Layout(w, h int) (int, int)  { return w, h }

func main() { _ = ebiten.RunGame(&game{scene: level.First()}) }
