package main

import (
	"image"
	"image/color"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
)

// oneOf picks at random. A choice that is given twice is twice as likely.
func oneOf[T any](choices ...T) T {
	return choices[rand.N(len(choices))]
}

// randomImage returns a new image that may or may not be on an atlas.
func randomImage() *ebiten.Image {
	options := &ebiten.NewImageOptions{Unmanaged: rand.N(4) == 0}
	return ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), options)
}

// randomPart returns an image or, one time in three, a part of it.
func randomPart(img *ebiten.Image) *ebiten.Image {
	x := rand.N(side - 1)
	y := rand.N(side - 1)
	width := 1 + rand.N(side)
	height := 1 + rand.N(side)
	anywhere := image.Rect(x, y, x+width, y+height)
	leftHalf := image.Rect(0, 0, side/2, side)
	sub, _ := img.SubImage(oneOf(leftHalf, anywhere)).(*ebiten.Image)
	return oneOf(img, img, sub)
}

func randomColor() color.NRGBA {
	return color.NRGBA{
		R: rand.N[uint8](255),
		G: rand.N[uint8](255),
		B: rand.N[uint8](255),
		A: oneOf[uint8](255, 255, 128, 0),
	}
}

func randomBlend() ebiten.Blend {
	return oneOf(
		ebiten.BlendSourceOver,
		ebiten.BlendSourceOver,
		ebiten.BlendCopy,
		ebiten.BlendCopy,
		ebiten.BlendClear,
		ebiten.BlendLighter,
		ebiten.BlendDestinationIn,
	)
}

// randomGeoM returns a rotation, a stretch or, half of the time, the identity.
func randomGeoM() ebiten.GeoM {
	var m ebiten.GeoM
	switch rand.N(4) {
	case 0:
		m.Rotate(rand.Float64())
	case 1:
		m.Scale(oneOf(0.3, 0.99, 2, -1), 1)
		m.Translate(20*rand.Float64(), 0.5)
	}
	return m
}

func randomCoordinate() float32 {
	return side * rand.Float32()
}

// randomVertices returns the corners of the destination, or any four points.
func randomVertices() []ebiten.Vertex {
	atCorners := rand.N(2) == 0
	vertices := make([]ebiten.Vertex, 4)
	for i := range vertices {
		vertices[i] = ebiten.Vertex{
			DstX:   randomCoordinate(),
			DstY:   randomCoordinate(),
			SrcX:   randomCoordinate(),
			SrcY:   randomCoordinate(),
			ColorR: 1,
			ColorG: 1,
			ColorB: 1,
			ColorA: 1,
		}
		if atCorners {
			vertices[i].DstX = float32(i % 2 * side)
			vertices[i].DstY = float32(i / 2 * side)
		}
	}
	return vertices
}
