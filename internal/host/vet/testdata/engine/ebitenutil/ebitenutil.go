// Package ebitenutil is a stub.
package ebitenutil

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

func NewImageFromFile(string) (*ebiten.Image, image.Image, error) { return nil, nil, nil }
