// Command signs puts text on the screen in many ways. Text that ebipilot must find
// reads "ink N", in a colour whose red part is N. It must find none that says "hidden".
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	oldtext "github.com/hajimehoshi/ebiten/v2/text" //nolint:staticcheck // Games still use it.
	"github.com/hajimehoshi/ebiten/v2/text/v2"
	"github.com/hajimehoshi/ebiten/v2/vector"
	"golang.org/x/image/font/basicfont"
	"golang.org/x/image/font/gofont/gobold"
)

var (
	face   text.Face
	shader *ebiten.Shader
	// cached is drawn on before RunGame, and never again.
	cached = ebiten.NewImageWithOptions(image.Rect(100, 100, 200, 160), nil)
)

// copyShader draws its image unchanged.
const copyShader = `//kage:unit pixels
package main

func Fragment(_ vec4, at vec2, _ vec4) vec4 { return imageSrc0At(at) }`

type game struct {
	menu
	ticks int
	// layer is cleared and drawn on several times in each frame.
	layer *ebiten.Image
	// score shows the tick. It is never cleared, only painted over.
	score *ebiten.Image
	// panel is opaque, and has no text.
	panel *ebiten.Image
	// page has the package variable in a browser, where none can be read.
	page struct{ cached *ebiten.Image }
}

func (g *game) Update() error {
	g.ticks++
	g.update(g.ticks)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	drawText(screen, "hidden by a fill", 0, 0, color.White)
	screen.Fill(color.RGBA{B: 0x30, A: 0xff})
	drawDirectly(screen)
	g.drawThroughImages(screen)
	g.drawHidden(screen)
	g.drawHiddenThroughImages(screen)
	drawMenu(screen, g.ticks)
}

// drawDirectly draws text on the screen itself, with each of the engine's three ways to draw text.
func drawDirectly(screen *ebiten.Image) {
	drawText(screen, "ink 1", 12, 12, color.Black) // This is a shadow, which must not be listed as a second text.
	drawInk(screen, 1, 10, 10)
	drawText(screen, "\n\r\n  ink 2 \n", 100, -50, inkColor(2))
	oldtext.Draw(screen, "\nink 3", basicfont.Face7x13, 200, 12, inkColor(3))
	ebitenutil.DebugPrintAt(screen, "debug one\n  debug two", 300, 4)

	rotated := &text.DrawOptions{}
	rotated.PrimaryAlign = text.AlignEnd
	rotated.GeoM.Rotate(math.Pi / 2)
	rotated.GeoM.Translate(470, 70)
	rotated.ColorScale.ScaleWithColor(inkColor(4))
	text.Draw(subImage(screen, 400, 0, 80, 80), "ink 4", face, rotated)
}

// drawThroughImages draws images that have text on them.
func (g *game) drawThroughImages(screen *ebiten.Image) {
	var stretched ebiten.DrawImageOptions
	stretched.GeoM.Scale(2, 1.5)
	drawImageWith(screen, subImage(cached, 100, 100, 100, 30), 10, 60, stretched)

	g.layer.Clear()
	var mirrored ebiten.DrawImageOptions
	mirrored.GeoM.Scale(-1, 1)
	drawImageWith(g.layer, subImage(cached, 100, 130, 100, 30), 100, 0, mirrored)
	drawImage(screen, g.layer, 150, 60)

	g.layer.Clear()
	drawInk(g.layer, 7, 5, 3)
	shaded := &ebiten.DrawRectShaderOptions{Images: [4]*ebiten.Image{g.layer}}
	shaded.GeoM.Translate(300, 60)
	screen.DrawRectShader(100, 30, shader, shaded)

	g.layer.Clear()
	drawInk(g.layer, 8, 5, 3)
	drawAsStrip(screen, g.layer)

	drawImage(g.score, g.panel, 0, 0)
	drawText(g.score, fmt.Sprint("tick ", g.ticks), 4, 3, color.White)
	drawImage(screen, g.score, 300, 120)
}

// drawAsStrip draws a 100x30 image at twice its width as a strip of triangles, each with a piece of its text.
func drawAsStrip(screen, src *ebiten.Image) {
	var vertices []ebiten.Vertex
	var indices []uint16
	for i := range uint16(22) {
		x := float32(i / 2 * 10)
		y := float32(i % 2 * 30)
		vertices = append(vertices, ebiten.Vertex{
			DstX:   10 + 2*x,
			DstY:   120 + y,
			SrcX:   x,
			SrcY:   y,
			ColorR: 1,
			ColorG: 1,
			ColorB: 1,
			ColorA: 1,
		})
		if i >= 2 {
			indices = append(indices, i-2, i-1, i)
		}
	}
	screen.DrawTriangles(vertices, indices, src, nil)
}

// drawHidden draws text that is out of sight, or that something then covers.
func (g *game) drawHidden(screen *ebiten.Image) {
	drawText(screen, "hidden off screen", 490, 200, color.White)
	drawText(screen, "hidden at no alpha", 10, 170, color.Transparent)
	drawText(subImage(screen, 0, 170, 480, 28), "ink 9\nhidden by a clip", 200, 172, inkColor(9))

	drawText(screen, "hidden", 12, 213, color.White)
	drawImage(screen, g.panel, 10, 210)

	drawText(screen, "hidden", 122, 213, color.White)
	vector.DrawFilledRect(screen, 120, 210, 100, 30, color.Black, false) //nolint:staticcheck // v2.8 has no other.

	drawText(screen, "hidden", 232, 213, color.White)
	subImage(screen, 230, 210, 100, 30).Clear()
}

// drawHiddenThroughImages draws an image that has text on it, in ways that do not show the text.
func (g *game) drawHiddenThroughImages(screen *ebiten.Image) {
	g.putHiddenTextOnLayer()
	var transparent ebiten.DrawImageOptions
	transparent.ColorScale.ScaleAlpha(0)
	drawImageWith(screen, g.layer, 340, 210, transparent)

	g.putHiddenTextOnLayer()
	erasing := ebiten.DrawImageOptions{Blend: ebiten.BlendDestinationOut}
	drawImageWith(screen, g.layer, 340, 210, erasing)

	g.putHiddenTextOnLayer()
	g.layer.WritePixels(make([]byte, 4*100*30))
	drawImage(screen, g.layer, 340, 210)
}

func (g *game) putHiddenTextOnLayer() {
	g.layer.Clear()
	drawText(g.layer, "hidden", 0, 0, color.White)
}

func (*game) Layout(int, int) (int, int) { return 480, 320 }

func main() {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		log.Fatal(err)
	}
	face = &text.GoTextFace{Source: source, Size: 20}
	shader, err = ebiten.NewShader([]byte(copyShader))
	if err != nil {
		log.Fatal(err)
	}
	drawInk(cached, 5, 104, 103)
	drawInk(cached, 6, 104, 133)
	g := &game{
		layer: ebiten.NewImage(100, 30),
		score: ebiten.NewImage(100, 30),
		panel: ebiten.NewImage(100, 30),
	}
	if runtime.GOOS == "js" {
		g.page.cached = cached
	}
	g.panel.Fill(color.RGBA{R: 0x50, G: 0x20, B: 0x20, A: 0xff})
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
