package main

import (
	"bytes"
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"golang.org/x/image/font/gofont/goregular"
)

const fontSize = 12

func parseFont() text.Face {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		log.Fatal(err)
	}
	return &text.GoTextFace{Source: source, Size: fontSize}
}

func drawLine(screen *ebiten.Image, face text.Face, row int, line string) {
	var options text.DrawOptions
	options.GeoM.Translate(0, float64(row*fontSize))
	text.Draw(screen, line, face, &options)
}

// fontParser parses its font in every frame, so each frame has new images of its glyphs.
type fontParser struct {
	clock
}

func newFontParser() ebiten.Game { return &fontParser{} }

func (g *fontParser) Draw(screen *ebiten.Image) {
	drawLine(screen, parseFont(), 0, fmt.Sprint("Score: ", g.tick))
}

// page fills the screen with text that scrolls.
type page struct {
	clock
	face text.Face
}

func newPage() ebiten.Game { return &page{face: parseFont()} }

func (g *page) Draw(screen *ebiten.Image) {
	const ticksPerLine = 30
	for row := range screenHeight / fontSize {
		number := row + g.tick/ticksPerLine
		drawLine(screen, g.face, row, fmt.Sprint(number, ": The quick brown fox jumps over the lazy dog."))
	}
}
