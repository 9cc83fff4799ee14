// Command nodecoder imports no image format.
package main

import (
	"image"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{}

func (*game) Update() error              { return nil }
func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(w, h int) (int, int) { return w, h }

func unused() { _, _, _ = image.Decode(os.Stdin) }

func main() {
	_, _, _ = image.Decode(os.Stdin) // want "the game decodes an image, but imports no decoder"
	_ = ebiten.RunGame(&game{})
}
