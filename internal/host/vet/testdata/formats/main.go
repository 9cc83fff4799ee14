// Command formats imports one image format, and decodes others.
package main

import (
	"bytes"
	_ "embed"
	"image"
	_ "image/png"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

//go:embed sky.gif
var sky []byte

type game struct{}

func (*game) Update() error              { return nil }
func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(w, h int) (int, int) { return w, h }

func load(name string) { _, _, _ = ebitenutil.NewImageFromFile("assets/" + name) }

func decode(data []byte) { _, _, _ = image.Decode(bytes.NewReader(data)) }

func main() {
	load("hero.png")
	load("title.JPG") // want `decodes title.JPG, but(.|\n)*import _ "image/jpeg"`
	load(os.Args[1])
	decode(sky) // want "decodes sky.gif"
	_ = os.WriteFile("shot.bmp", nil, 0o600)
	_ = ebiten.RunGame(&game{})
}
