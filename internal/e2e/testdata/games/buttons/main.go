// Command buttons has a menu whose buttons are awkward to press. It is drawn on an offscreen
// image, which reaches the screen at twice its size as a shader's second source.
package main

import (
	"embed"
	"flag"
	"image"
	"image/color"
	_ "image/png"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const (
	width, height = 160, 120
	// zoom is how much larger the screen is than the menu.
	zoom = 2
)

// secondShader draws its second image.
const secondShader = `//kage:unit pixels
package main

func Fragment(_ vec4, at vec2, _ vec4) vec4 { return imageSrc1At(at) }`

//go:embed icons
var files embed.FS

var shift = flag.Int("shift", 0, "how far down the buttons are moved")

type button struct {
	name string
	box  image.Rectangle
}

type game struct {
	ticks int
	// pressed has the name of each button that was clicked.
	pressed []string

	menu, blank, vignette *ebiten.Image
	// gear is a part of the sheet in icons.
	gear   *ebiten.Image
	shader *ebiten.Shader
}

// buttons returns this tick's buttons, from the back. Play slides in, and Shop covers Resume.
func (g *game) buttons() []button {
	at := func(x, y, w, h int) image.Rectangle { return image.Rect(0, 0, w, h).Add(image.Pt(x, y+*shift)) }
	return []button{
		{name: "Play", box: at(max(10, 130-20*g.ticks), 10, 30, 16)},
		{name: "Resume", box: at(20, 60, 44, 16)},
		{name: "Shop", box: at(10, 35, 60, 45)},
		{name: "gear", box: at(120, 40, 8, 8)},
	}
}

func (g *game) Update() error {
	g.ticks++
	if !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return nil
	}
	hit := "nothing"
	for _, b := range g.buttons() {
		if image.Pt(ebiten.CursorPosition()).Div(zoom).In(b.box) {
			hit = b.name
		}
	}
	g.pressed = append(g.pressed, hit)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.menu.Clear()
	for _, b := range g.buttons() {
		g.drawButton(b)
	}
	g.menu.DrawImage(g.vignette, nil)

	op := &ebiten.DrawRectShaderOptions{Images: [4]*ebiten.Image{g.blank, g.menu}}
	op.GeoM.Scale(zoom, zoom)
	screen.DrawRectShader(width, height, g.shader, op)
}

func (g *game) drawButton(b button) {
	x, y := float32(b.box.Min.X), float32(b.box.Min.Y)
	w, h := float32(b.box.Dx()), float32(b.box.Dy())
	if b.name == "gear" {
		op := &ebiten.DrawImageOptions{}
		op.GeoM.Translate(float64(x), float64(y))
		g.menu.DrawImage(g.gear, op)
		return
	}
	navy := color.RGBA{R: 20, G: 20, B: 90, A: 240}
	vector.DrawFilledRect(g.menu, x, y, w, h, navy, true) //nolint:staticcheck // v2.8 has no other.
	ebitenutil.DebugPrintAt(g.menu, b.name, b.box.Min.X+2, b.box.Min.Y)
	vector.StrokeRect(g.menu, x, y, w, h, 1, navy, true)
}

func (*game) Layout(int, int) (int, int) { return zoom * width, zoom * height }

func main() {
	flag.Parse()
	sheet, _, err := ebitenutil.NewImageFromFileSystem(files, "icons/sheet.png")
	if err != nil {
		log.Fatal(err)
	}
	shader, err := ebiten.NewShader([]byte(secondShader))
	if err != nil {
		log.Fatal(err)
	}
	g := &game{
		menu:     ebiten.NewImage(width, height),
		blank:    ebiten.NewImage(width, height),
		vignette: ebiten.NewImage(width, height),
		shader:   shader,
	}
	g.gear, _ = sheet.SubImage(image.Rect(8, 0, 16, 8)).(*ebiten.Image)
	vector.StrokeRect(g.vignette, 0, 0, width, height, 6, color.Black, false)

	// The tests find a window by this title, and take it to be twice the size of the screen.
	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowSize(2*zoom*width, 2*zoom*height)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
