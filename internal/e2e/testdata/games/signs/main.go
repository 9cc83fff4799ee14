// Command signs puts text on the screen in many ways. Text that is to be found is
// "ink N", in a colour of its own whose red is N; all that says "hidden" is not.
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"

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

type game struct {
	menu
	ticks               int
	layer, score, panel *ebiten.Image
}

func ink(n int) color.Color { return color.RGBA{uint8(n), 0xff, 0x40, 0xff} }

func write(dst *ebiten.Image, s string, x, y float64, c color.Color) {
	op := &text.DrawOptions{}
	op.LineSpacing = 30
	op.GeoM.Translate(x, y)
	op.ColorScale.ScaleWithColor(c)
	text.Draw(dst, s, face, op)
}

func sign(dst *ebiten.Image, n int, x, y float64) { write(dst, fmt.Sprint("ink ", n), x, y, ink(n)) }

func part(i *ebiten.Image, x, y, width, height int) *ebiten.Image {
	sub, _ := i.SubImage(image.Rect(x, y, x+width, y+height)).(*ebiten.Image)
	return sub
}

func put(dst, src *ebiten.Image, x, y float64, change func(*ebiten.DrawImageOptions)) {
	op := &ebiten.DrawImageOptions{}
	if change != nil {
		change(op)
	}
	op.GeoM.Translate(x, y)
	dst.DrawImage(src, op)
}

func (g *game) Update() error {
	g.ticks++
	g.update(g.ticks)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	write(screen, "hidden by a fill", 0, 0, color.White)
	screen.Fill(color.RGBA{0, 0, 0x30, 0xff})
	g.drawDirectly(screen)
	g.drawThroughImages(screen)
	g.drawHidden(screen)
	g.draw(screen, g.ticks)
}

func (g *game) drawDirectly(screen *ebiten.Image) {
	write(screen, "ink 1", 12, 12, color.Black) // A shadow.
	sign(screen, 1, 10, 10)
	write(screen, "\n\r\n  ink 2 \n", 100, -50, ink(2))
	oldtext.Draw(screen, "\nink 3", basicfont.Face7x13, 200, 12, ink(3))
	ebitenutil.DebugPrintAt(screen, "debug one\n  debug two", 300, 4)
	op := &text.DrawOptions{}
	op.PrimaryAlign = text.AlignEnd
	op.GeoM.Rotate(math.Pi / 2)
	op.GeoM.Translate(470, 70)
	op.ColorScale.ScaleWithColor(ink(4))
	text.Draw(part(screen, 400, 0, 80, 80), "ink 4", face, op)
}

func (g *game) drawThroughImages(screen *ebiten.Image) {
	put(screen, part(cached, 100, 100, 100, 30), 10, 60, func(op *ebiten.DrawImageOptions) { op.GeoM.Scale(2, 1.5) })

	g.layer.Clear()
	put(g.layer, part(cached, 100, 130, 100, 30), 100, 0, func(op *ebiten.DrawImageOptions) { op.GeoM.Scale(-1, 1) })
	put(screen, g.layer, 150, 60, nil)

	g.layer.Clear()
	sign(g.layer, 7, 5, 3)
	shaded := &ebiten.DrawRectShaderOptions{Images: [4]*ebiten.Image{g.layer}}
	shaded.GeoM.Translate(300, 60)
	screen.DrawRectShader(100, 30, shader, shaded)

	// A strip of triangles, each with a piece of the text.
	g.layer.Clear()
	sign(g.layer, 8, 5, 3)
	var vertices []ebiten.Vertex
	var indices []uint16
	for i := uint16(0); i < 22; i++ {
		x, y := float32(i/2*10), float32(i%2*30)
		vertices = append(vertices, ebiten.Vertex{DstX: 10 + 2*x, DstY: 120 + y, SrcX: x, SrcY: y, ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1})
		if i >= 2 {
			indices = append(indices, i-2, i-1, i)
		}
	}
	screen.DrawTriangles(vertices, indices, g.layer, nil)

	// This one is never cleared, only painted over.
	put(g.score, g.panel, 0, 0, nil)
	write(g.score, fmt.Sprint("tick ", g.ticks), 4, 3, color.White)
	put(screen, g.score, 300, 120, nil)
}

func (g *game) drawHidden(screen *ebiten.Image) {
	write(screen, "hidden off screen", 490, 200, color.White)
	write(screen, "hidden at no alpha", 10, 170, color.Transparent)
	write(part(screen, 0, 170, 480, 28), "ink 9\nhidden by a clip", 200, 172, ink(9))

	write(screen, "hidden", 12, 213, color.White)
	put(screen, g.panel, 10, 210, nil)
	write(screen, "hidden", 122, 213, color.White)
	vector.DrawFilledRect(screen, 120, 210, 100, 30, color.Black, false) //nolint:staticcheck // v2.8 has no other.
	write(screen, "hidden", 232, 213, color.White)
	part(screen, 230, 210, 100, 30).Clear()

	for _, hide := range []func(*ebiten.DrawImageOptions){
		func(op *ebiten.DrawImageOptions) { op.ColorScale.ScaleAlpha(0) },
		func(op *ebiten.DrawImageOptions) { op.Blend = ebiten.BlendDestinationOut },
		func(*ebiten.DrawImageOptions) { g.layer.WritePixels(make([]byte, 4*100*30)) },
	} {
		g.layer.Clear()
		write(g.layer, "hidden", 0, 0, color.White)
		put(screen, g.layer, 340, 210, hide)
	}
}

func (*game) Layout(int, int) (int, int) { return 480, 320 }

func main() {
	source, err := text.NewGoTextFaceSource(bytes.NewReader(gobold.TTF))
	if err != nil {
		log.Fatal(err)
	}
	face = &text.GoTextFace{Source: source, Size: 20}
	if shader, err = ebiten.NewShader([]byte("//kage:unit pixels\npackage main\nfunc Fragment(_ vec4, at vec2, _ vec4) vec4 { return imageSrc0At(at) }")); err != nil {
		log.Fatal(err)
	}
	sign(cached, 5, 104, 103)
	sign(cached, 6, 104, 133)
	g := &game{layer: ebiten.NewImage(100, 30), score: ebiten.NewImage(100, 30), panel: ebiten.NewImage(100, 30)}
	g.panel.Fill(color.RGBA{0x50, 0x20, 0x20, 0xff})
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
