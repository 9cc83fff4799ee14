// Command letters draws text a letter at a time, in the ways that games do. It is a module of its
// own, so that the other games do not require etxt.
package main

import (
	"bytes"
	_ "embed"
	"image"
	"image/color"
	"image/png"
	"log"
	"math"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	oldtext "github.com/hajimehoshi/ebiten/v2/text" //nolint:staticcheck // Games still use it.
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/tinne26/etxt"
	"github.com/tinne26/etxt/cache"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

const (
	sheetLetters = "EILSV3"
	cellSize     = 8
)

//go:embed font.png
var fontPNG []byte

// fromFile is a font of three letters in one column. It is made before main runs.
var fromFile = decode(fontPNG)

func decode(data []byte) *ebiten.Image {
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		log.Fatal(err)
	}
	return ebiten.NewImageFromImage(decoded)
}

type game struct {
	face     text.Face
	renderer *etxt.Renderer
	// sheet is a font in one row. It is made only in the first Update.
	sheet *ebiten.Image
	// clicked is where the latest click was.
	clicked image.Point
	ticks   int
}

func (g *game) Update() error {
	g.ticks++
	if g.sheet == nil {
		g.sheet = ebiten.NewImage(cellSize*len(sheetLetters), cellSize)
		g.sheet.Fill(color.White)
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.clicked = image.Pt(ebiten.CursorPosition())
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.drawWave(screen, "Hello, little world!")
	for _, glyph := range text.AppendGlyphs(nil, "Press Start to play", g.face, nil) {
		drawAt(screen, glyph.Image, 10+glyph.X, 40+glyph.Y)
	}
	for _, glyph := range oldtext.AppendGlyphs(nil, basicfont.Face7x13, "Old glyphs") {
		drawAt(screen, glyph.Image, 10+glyph.X, 90+glyph.Y)
	}
	for i, letter := range "LIVES 3" {
		if cell := strings.IndexRune(sheetLetters, letter); cell >= 0 {
			part, _ := g.sheet.SubImage(image.Rect(cellSize*cell, 0, cellSize*(cell+1), cellSize)).(*ebiten.Image)
			drawAt(screen, part, float64(10+cellSize*i), 110)
		}
	}
	for row := range 3 {
		part, _ := fromFile.SubImage(image.Rect(0, cellSize*row, cellSize, cellSize*(row+1))).(*ebiten.Image)
		drawAt(screen, part, float64(200+cellSize*row), 110)
	}

	g.renderer.SetAlign(etxt.Top | etxt.Left)
	for _, outline := range []int{-2, 2, 0} {
		g.renderer.Draw(screen, "You found the\nsilver key", 10+outline, 140)
	}
	g.renderer.SetAlign(etxt.Top | etxt.Right)
	g.renderer.Draw(screen, "Don’t save…", 310, 200)
}

// drawWave draws each letter by itself, over a shadow.
func (g *game) drawWave(screen *ebiten.Image, line string) {
	for i, letter := range line {
		x := 10 + text.Advance(line[:i], g.face) //nolint:staticcheck // v2.8 has no other.
		y := 10 + 3*math.Sin(float64(g.ticks+3*i)/5)
		for _, shadow := range []float64{1, 0} {
			var op text.DrawOptions
			op.GeoM.Translate(x+shadow, y+shadow)
			text.Draw(screen, string(letter), g.face, &op)
		}
	}
}

// drawAt draws an image, unless it is nil.
func drawAt(screen, img *ebiten.Image, x, y float64) {
	if img == nil {
		return
	}
	var op ebiten.DrawImageOptions
	op.GeoM.Translate(x, y)
	screen.DrawImage(img, &op)
}

func (*game) Layout(int, int) (int, int) { return 320, 240 }

func main() {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(goregular.TTF))
	if err != nil {
		log.Fatal(err)
	}
	font, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		log.Fatal(err)
	}
	renderer := etxt.NewRenderer()
	renderer.SetCacheHandler(cache.NewDefaultCache(1 << 20).NewHandler())
	renderer.SetFont(font)
	renderer.SetSize(16)
	g := &game{face: &text.GoTextFace{Source: source, Size: 16}, renderer: renderer}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
