// Command painter runs a random drawing program, made from the seed that it is
// launched with. It hashes whatever pixels it reads back into the field sum.
//
// The order of the random calls decides what each seed draws.
package main

import (
	"bytes"
	"flag"
	"hash/crc32"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

// side is the width and the height of the screen and of every image.
const side = 48

var paths = flag.Bool("paths", true, "also draw antialiased lines, which are vector paths")

// shaderSources has a shader that discards pixels, one that reads two images, and one that reads a far corner.
var shaderSources = []string{`//kage:unit pixels
package main

var Phase float

func Fragment(dst vec4, src vec2, color vec4) vec4 {
	if mod(dst.x+dst.y+Phase, 5) < 2 {
		discard()
	}
	return color
}`, `//kage:unit pixels
package main

var Phase float

func Fragment(dst vec4, src vec2, color vec4) vec4 {
	return (imageSrc0At(src+vec2(Phase, 0)) + imageSrc1At(src)) / 2
}`, `//kage:unit pixels
package main

func Fragment(dst vec4, src vec2, color vec4) vec4 {
	return imageSrc0At(imageSrc0Origin() + imageSrc0Size() - 1.5)
}`}

type game struct {
	sum   uint32
	reads int

	images  []*ebiten.Image
	shaders []*ebiten.Shader
	// One in readOdds of the chances to read pixels back is taken. Rarer reads let ebipilot drop more draws.
	readOdds int
}

// paint does one random operation on a random image of the pool, with another as its source.
func (g *game) paint(pool []*ebiten.Image) {
	i := rand.N(len(pool))
	dst := randomPart(pool[i])
	distance := 1 + rand.N(len(pool)-1)
	src := pool[(i+distance)%len(pool)]
	switch rand.N(16) {
	case 0, 1:
		dst.Fill(randomColor())
	case 2:
		dst.Clear()
	case 3, 4, 5:
		drawImages(dst, src)
	case 6, 7:
		g.drawShader(dst, src)
	case 8:
		drawTriangles(dst, src)
		drawTriangles(dst, src)
	case 9:
		gray := []byte{rand.N[byte](255)}
		dst.WritePixels(bytes.Repeat(gray, byteSize(dst)))
	case 10:
		dst.Set(rand.N(side), rand.N(side), randomColor())
	case 11:
		drawLine(dst)
	case 12:
		ebitenutil.DebugPrintAt(dst, "ab", rand.N(side), rand.N(side))
	case 13:
		if j := rand.N(4 * len(g.images)); j < len(g.images) {
			g.images[j].Deallocate()
		}
	default:
		if rand.N(g.readOdds) == 0 {
			g.readBack(dst, src)
		}
	}
}

// replace passes an image's picture on to a new one. Left to the garbage collector, the old one would
// free its place in an atlas at no fixed time, and places decide how texels are rounded.
func (g *game) replace(i int) {
	old := g.images[i]
	g.images[i] = randomImage()
	g.images[i].DrawImage(old, nil)
	old.Deallocate()
}

// byteSize returns the length of an image's pixels.
func byteSize(img *ebiten.Image) int {
	return 4 * img.Bounds().Dx() * img.Bounds().Dy()
}

// drawImages draws once, or three times with the same options so that the engine can batch the draws.
func drawImages(dst, src *ebiten.Image) {
	op := &ebiten.DrawImageOptions{
		Blend:  randomBlend(),
		Filter: oneOf(ebiten.FilterNearest, ebiten.FilterLinear),
	}
	for range oneOf(1, 3) {
		op.GeoM = randomGeoM()
		dst.DrawImage(randomPart(src), op)
	}
}

func (g *game) drawShader(dst, src *ebiten.Image) {
	op := &ebiten.DrawRectShaderOptions{
		Blend:    randomBlend(),
		GeoM:     randomGeoM(),
		Uniforms: map[string]any{"Phase": float32(rand.N(5))},
		Images:   [4]*ebiten.Image{src, src},
	}
	dst.DrawRectShader(side, side, oneOf(g.shaders...), op)
}

func drawTriangles(dst, src *ebiten.Image) {
	vertices := randomVertices()
	quad := []uint16{0, 1, 2, 1, 2, 3}
	sameTriangleTwice := []uint16{0, 1, 2, 0, 1, 2}
	indices := oneOf(quad, sameTriangleTwice)
	// FillRule is deprecated, but older engines draw it with a stencil, which must be tested.
	op := &ebiten.DrawTrianglesOptions{
		Blend:    randomBlend(),
		Address:  oneOf(ebiten.AddressRepeat, ebiten.AddressClampToZero),
		FillRule: oneOf(ebiten.FillRuleFillAll, ebiten.FillRuleEvenOdd), //nolint:staticcheck // See above.
	}
	dst.DrawTriangles(vertices, indices, src, op)
}

func drawLine(dst *ebiten.Image) {
	x0, y0 := randomCoordinate(), randomCoordinate()
	x1, y1 := randomCoordinate(), randomCoordinate()
	c := randomColor()
	antialias := rand.N(2) == 0 && *paths
	vector.StrokeLine(dst, x0, y0, x1, y1, 2, c, antialias)
}

// readBack adds all of one image, and one pixel of another, to the sum.
func (g *game) readBack(whole, sampled *ebiten.Image) {
	pixels := make([]byte, byteSize(whole))
	whole.ReadPixels(pixels)
	r, _, _, a := sampled.At(rand.N(side), rand.N(side)).RGBA()
	pixels = append(pixels, byte(r), byte(a))
	g.sum = crc32.Update(g.sum, crc32.IEEETable, pixels)
	g.reads++
}

func (g *game) Update() error {
	for range rand.N(4) {
		g.paint(g.images)
	}
	if i := rand.N(20 * len(g.images)); i < len(g.images) {
		g.replace(i)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	pool := append([]*ebiten.Image{screen}, g.images...)
	for range rand.N(12) {
		g.paint(pool)
	}
	op := &ebiten.DrawImageOptions{}
	op.ColorScale.ScaleAlpha(0.5)
	screen.DrawImage(oneOf(g.images...), op)
}

func (*game) Layout(int, int) (int, int) { return side, side }

func main() {
	flag.Parse()
	g := &game{readOdds: oneOf(2, 30, 2000)}
	for range 2 + rand.N(5) {
		g.images = append(g.images, randomImage())
	}
	for _, source := range shaderSources {
		shader, err := ebiten.NewShader([]byte(source))
		if err != nil {
			log.Fatal(err)
		}
		g.shaders = append(g.shaders, shader)
	}
	ebiten.SetScreenClearedEveryFrame(rand.N(2) == 0)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
