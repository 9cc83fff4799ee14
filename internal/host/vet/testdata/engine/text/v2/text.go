// Package text is a stub.
package text

import (
	"io"

	"github.com/hajimehoshi/ebiten/v2"
)

type (
	GoTextFaceSource struct{ _ int }
	GoTextFace       struct{ Source *GoTextFaceSource }
)

func NewGoTextFaceSource(io.Reader) (*GoTextFaceSource, error) { return nil, nil }
func Draw(*ebiten.Image, string, *GoTextFace)                  {}
