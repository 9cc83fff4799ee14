package fakeengine

import (
	"image"
	"image/color"
	"image/draw"
	"sync"

	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// Image stands in for an *ebiten.Image. It keeps its pixels, and tells its layer what the patches would.
type Image struct {
	layer  *scene.Layer
	pixels *image.RGBA
}

// pixelsByLayer has the pixels of each whole Image, by its *scene.Layer.
var pixelsByLayer sync.Map

// NewImage returns a transparent image.
func NewImage(width, height int) *Image {
	layer := scene.NewLayer(width, height)
	i := &Image{layer: &layer, pixels: image.NewRGBA(image.Rect(0, 0, width, height))}
	pixelsByLayer.Store(i.layer, i.pixels)
	return i
}

// NewImageFrom returns an image that has a picture's pixels.
func NewImageFrom(picture *image.RGBA) *Image {
	i := NewImage(picture.Rect.Dx(), picture.Rect.Dy())
	copy(i.pixels.Pix, picture.Pix)
	i.layer.WritePixels(i.pixels.Rect, picture.Pix)
	return i
}

// Sub returns a part of the image, which shares its pixels.
func (i *Image) Sub(region image.Rectangle) *Image {
	part, _ := i.pixels.SubImage(region).(*image.RGBA)
	return &Image{layer: i.layer, pixels: part}
}

// Fill gives every pixel one colour, and returns the image.
func (i *Image) Fill(c color.RGBA) *Image {
	draw.Draw(i.pixels, i.pixels.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	i.layer.Fill(i.pixels.Rect, float32(c.A)/0xff)
	return i
}

// Clear makes the image transparent.
func (i *Image) Clear() { i.Fill(color.RGBA{}) }

// DrawImage draws source with its top left at a point.
func (i *Image) DrawImage(source *Image, x, y int) {
	from := source.pixels.Rect
	to := from.Sub(from.Min).Add(image.Pt(x, y))
	draw.Draw(i.pixels, to, source.pixels, from.Min, draw.Over)
	d := i.quad(scene.Image, from, to, color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
	d.Sources[0] = sourceOf(source)
	i.layer.Draw(d)
}

// DrawShader draws with a shader that copies the last of its sources, which must have one size.
func (i *Image) DrawShader(x, y int, sources ...*Image) {
	from := sources[0].pixels.Rect
	to := from.Sub(from.Min).Add(image.Pt(x, y))
	last := sources[len(sources)-1].pixels
	draw.Draw(i.pixels, to, last, last.Rect.Min, draw.Over)
	d := i.quad(scene.Shader, from, to, color.RGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff})
	for n, source := range sources {
		d.Sources[n] = sourceOf(source)
	}
	i.layer.Draw(d)
}

// DrawPath draws a rectangle's border as package vector does: with a shader, over the whole box.
func (i *Image) DrawPath(box image.Rectangle, thickness int, c color.RGBA) {
	mask := image.NewAlpha(box)
	draw.Draw(mask, box, image.Opaque, image.Point{}, draw.Src)
	draw.Draw(mask, box.Inset(thickness), image.Transparent, image.Point{}, draw.Src)
	draw.DrawMask(i.pixels, box, image.NewUniform(c), image.Point{}, mask, box.Min, draw.Over)
	i.layer.Draw(i.quad(scene.Shader, box, box, c))
}

// Print writes a line in cells of 6x10 pixels, each with one white stroke.
func (i *Image) Print(text string, x, y int) {
	pen := i.layer.Write(text, scene.Affine{A: 1, D: 1}, i.pixels.Rect)
	for index := range text {
		left := x + 6*index
		pen.Glyph(index, float32(left), float32(y), 6, 10)
		draw.Draw(i.pixels, image.Rect(left+2, y, left+4, y+10), image.White, image.Point{}, draw.Src)
	}
	pen.End()
}

func (i *Image) quad(kind scene.Kind, from, to image.Rectangle, tint color.RGBA) *scene.Draw {
	d := &scene.Draw{
		Kind:     kind,
		Clip:     i.pixels.Rect,
		Stride:   8,
		Indices:  []uint32{0, 1, 2, 1, 2, 3},
		Recolors: kind == scene.Shader,
	}
	for corner := range 4 {
		for _, r := range []image.Rectangle{to, from} {
			d.Vertices = append(d.Vertices, float32(r.Min.X+corner%2*r.Dx()), float32(r.Min.Y+corner/2*r.Dy()))
		}
		for _, channel := range []uint8{tint.R, tint.G, tint.B, tint.A} {
			d.Vertices = append(d.Vertices, float32(channel)/0xff)
		}
	}
	return d
}

// picture returns the pixels over black, as a screen has them.
func (i *Image) picture() *image.RGBA {
	picture := readSource(sourceOf(i))
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 0xff
	}
	return picture
}

func sourceOf(value any) scene.Source {
	i, _ := value.(*Image)
	if i == nil {
		return scene.Source{}
	}
	return scene.Source{Layer: i.layer, Region: i.pixels.Rect}
}

func readSource(source scene.Source) *image.RGBA {
	whole, _ := pixelsByLayer.Load(source.Layer)
	part := image.NewRGBA(source.Region)
	draw.Draw(part, source.Region, whole.(*image.RGBA), source.Region.Min, draw.Src)
	return part
}
