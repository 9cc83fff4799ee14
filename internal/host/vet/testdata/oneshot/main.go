// Command oneshot does all its work in one Update.
package main

import (
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{}

func (*game) Update() error {
	if _, err := os.ReadDir("."); err != nil {
		return err
	}
	ebiten.NewImage(1, 1).Fill(nil)
	return ebiten.Termination
}

func (*game) Draw(*ebiten.Image)         {}
func (*game) Layout(w, h int) (int, int) { return w, h }

func main() { _ = ebiten.RunGame(&game{}) }
