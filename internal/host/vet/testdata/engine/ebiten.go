// Package ebiten is a stub with the few names of the engine's API that the tests of vet need.
package ebiten

import (
	"errors"
	"image"
	"image/color"
)

type (
	Image            struct{ _ int }
	Shader           struct{ _ int }
	DrawImageOptions struct{ X float64 }
	Key              int
)

type Game interface {
	Update() error
	Draw(screen *Image)
	Layout(width, height int) (int, int)
}

var Termination = errors.New("")

func RunGame(Game) error                   { return nil }
func NewImage(int, int) *Image             { return nil }
func NewImageFromImage(image.Image) *Image { return nil }
func NewShader([]byte) (*Shader, error)    { return nil, nil }
func IsKeyPressed(Key) bool                { return false }

func (*Image) At(int, int) color.Color             { return nil }
func (*Image) Bounds() image.Rectangle             { return image.Rectangle{} }
func (*Image) DrawImage(*Image, *DrawImageOptions) {}
func (*Image) DrawRectShader(int, int, *Shader)    {}
func (*Image) Fill(color.Color)                    {}
func (*Image) ReadPixels([]byte)                   {}
func (*Image) Set(int, int, color.Color)           {}
