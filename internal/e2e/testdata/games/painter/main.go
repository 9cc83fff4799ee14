// Command painter runs a random drawing program, made from the seed that it is
// launched with. It folds whatever it reads back into one number.
package main

import (
	"flag"
	"hash/crc32"
	"image"
	"image/color"
	"log"
	"math/rand/v2"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const side = 48

var paths = flag.Bool("paths", true, "also draw antialiased lines, which are vector paths")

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
	// readOdds is how rare reading back is. Rarer reads leave more to be dropped.
	readOdds int
}

func oneOf[T any](choices ...T) T { return choices[rand.N(len(choices))] }

func newImage() *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rect(0, 0, side, side), &ebiten.NewImageOptions{Unmanaged: rand.N(4) == 0})
}

// part returns an image, or now and then a part of it.
func part(img *ebiten.Image) *ebiten.Image {
	x, y := rand.N(side-1), rand.N(side-1)
	sub, _ := img.SubImage(oneOf(image.Rect(0, 0, side/2, side), image.Rect(x, y, x+1+rand.N(side), y+1+rand.N(side)))).(*ebiten.Image)
	return oneOf(img, img, sub)
}

func colour() color.NRGBA {
	return color.NRGBA{rand.N[uint8](255), rand.N[uint8](255), rand.N[uint8](255), oneOf[uint8](255, 255, 128, 0)}
}

func blend() ebiten.Blend {
	return oneOf(ebiten.BlendSourceOver, ebiten.BlendSourceOver, ebiten.BlendCopy, ebiten.BlendCopy, ebiten.BlendClear, ebiten.BlendLighter, ebiten.BlendDestinationIn)
}

func place() (m ebiten.GeoM) {
	switch rand.N(4) {
	case 0:
		m.Rotate(rand.Float64())
	case 1:
		m.Scale(oneOf(0.3, 0.99, 2, -1), 1)
		m.Translate(20*rand.Float64(), 0.5)
	}
	return m
}

func point() float32 { return side * rand.Float32() }

func (g *game) fold(pixels []byte) {
	g.sum = crc32.Update(g.sum, crc32.IEEETable, pixels)
	g.reads++
}

func (g *game) paint(pool []*ebiten.Image) {
	i := rand.N(len(pool))
	dst, src := part(pool[i]), pool[(i+1+rand.N(len(pool)-1))%len(pool)]
	size := dst.Bounds().Size()
	switch rand.N(16) {
	case 0, 1:
		dst.Fill(colour())
	case 2:
		dst.Clear()
	case 3, 4, 5:
		op := &ebiten.DrawImageOptions{Blend: blend(), Filter: oneOf(ebiten.FilterNearest, ebiten.FilterLinear)}
		for range oneOf(1, 3) {
			op.GeoM = place()
			dst.DrawImage(part(src), op)
		}
	case 6, 7:
		op := &ebiten.DrawRectShaderOptions{Blend: blend(), GeoM: place(), Uniforms: map[string]any{"Phase": float32(rand.N(5))}}
		op.Images[0], op.Images[1] = src, src
		dst.DrawRectShader(side, side, oneOf(g.shaders...), op)
	case 8:
		for range 2 {
			dst.DrawTriangles(vertices(), oneOf([]uint16{0, 1, 2, 1, 2, 3}, []uint16{0, 1, 2, 0, 1, 2}), src, &ebiten.DrawTrianglesOptions{
				Blend: blend(), Address: oneOf(ebiten.AddressRepeat, ebiten.AddressClampToZero),
				FillRule: oneOf(ebiten.FillRuleFillAll, ebiten.FillRuleEvenOdd), //nolint:staticcheck // Older engines do this with a stencil.
			})
		}
	case 9:
		pixels := make([]byte, 4*size.X*size.Y)
		for j, b := 0, rand.N[byte](255); j < len(pixels); j++ {
			pixels[j] = b
		}
		dst.WritePixels(pixels)
	case 10:
		dst.Set(rand.N(side), rand.N(side), colour())
	case 11:
		vector.StrokeLine(dst, point(), point(), point(), point(), 2, colour(), rand.N(2) == 0 && *paths)
	case 12:
		ebitenutil.DebugPrintAt(dst, "ab", rand.N(side), rand.N(side))
	case 13:
		if j := rand.N(4 * len(g.images)); j < len(g.images) {
			g.images[j].Deallocate()
		}
	default:
		if rand.N(g.readOdds) == 0 {
			pixels := make([]byte, 4*size.X*size.Y)
			dst.ReadPixels(pixels)
			r, _, _, a := src.At(rand.N(side), rand.N(side)).RGBA()
			g.fold(append(pixels, byte(r), byte(a)))
		}
	}
}

// vertices are the image's corners, or any four points.
func vertices() []ebiten.Vertex {
	list, upright := make([]ebiten.Vertex, 4), rand.N(2) == 0
	for i := range list {
		list[i] = ebiten.Vertex{DstX: point(), DstY: point(), SrcX: point(), SrcY: point(), ColorR: 1, ColorG: 1, ColorB: 1, ColorA: 1}
		if upright {
			list[i].DstX, list[i].DstY = float32(i%2*side), float32(i/2*side)
		}
	}
	return list
}

func (g *game) Update() error {
	for range rand.N(4) {
		g.paint(g.images)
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
	g := &game{readOdds: oneOf(2, 30, 200)}
	for range 2 + rand.N(5) {
		g.images = append(g.images, newImage())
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
