package picture

import (
	"image"
	"image/color"
	"slices"
)

// Comparison says what counts as a difference.
type Comparison struct {
	// Tolerance is how far any one channel may be off, alpha included.
	Tolerance int
	// Masks are the parts of the pictures that are not compared.
	Masks []image.Rectangle
}

// Difference is how two pictures differ. A pixel that only one of them has differs.
type Difference struct {
	// Pixels is how many pixels differ by more than the tolerance.
	Pixels int
	// Box is the smallest rectangle that holds those pixels.
	Box image.Rectangle
	// First is the first of those pixels in reading order.
	First image.Point
	// Largest is the most that a channel is off, within the tolerance or not.
	Largest int
}

// The colours in which Show draws a pixel that differs, and one that is under a mask.
var (
	MarkedColor = color.RGBA{R: 0xff, G: 0x00, B: 0x00, A: 0xff}
	MaskedColor = color.RGBA{R: 0xbf, G: 0xd7, B: 0xff, A: 0xff}
)

const (
	// maxDistance is the most that two channels can differ.
	maxDistance = 255
	// missingDistance is the distance of a pixel that only one picture has. It is beyond
	// any tolerance.
	missingDistance = maxDistance + 1
)

// Compare returns how two pictures differ.
func (c Comparison) Compare(a, b *image.RGBA) Difference {
	var diff Difference
	if a.Rect == b.Rect && slices.Equal(a.Pix, b.Pix) {
		return diff
	}
	eachPixel(a, b, func(at image.Point, distance int) {
		if distance == 0 || c.isMasked(at) {
			return
		}
		diff.Largest = max(diff.Largest, min(distance, maxDistance))
		if distance <= c.Tolerance {
			return
		}
		if diff.Pixels == 0 {
			diff.First = at
		}
		diff.Pixels++
		diff.Box = diff.Box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	})
	return diff
}

// Show returns a pale grey copy of a, with what differs in b MarkedColor and the masks MaskedColor.
func (c Comparison) Show(a, b *image.RGBA) (*image.RGBA, error) {
	all := a.Rect.Union(b.Rect)
	if err := checkSize(float64(all.Dx()), float64(all.Dy())); err != nil {
		return nil, err
	}
	shown := image.NewRGBA(all)
	eachPixel(a, b, func(at image.Point, distance int) {
		switch {
		case c.isMasked(at):
			shown.SetRGBA(at.X, at.Y, MaskedColor)
		case distance > c.Tolerance:
			shown.SetRGBA(at.X, at.Y, MarkedColor)
		default:
			shown.SetRGBA(at.X, at.Y, paleGrey(a.RGBAAt(at.X, at.Y)))
		}
	})
	return shown, nil
}

func (c Comparison) isMasked(at image.Point) bool { return slices.ContainsFunc(c.Masks, at.In) }

// paleGrey maps a colour's brightness onto the light greys, against which MarkedColor stands out.
func paleGrey(c color.RGBA) color.RGBA {
	const (
		darkest       = 0xb0
		maxBrightness = (3 + 6 + 1) * 0xff
	)
	brightness := 3*int(c.R) + 6*int(c.G) + int(c.B)
	grey := uint8(darkest + brightness*(0xff-darkest)/maxBrightness)
	return color.RGBA{R: grey, G: grey, B: grey, A: 0xff}
}

// eachPixel visits, in reading order, every pixel that either picture has.
func eachPixel(a, b *image.RGBA, visit func(at image.Point, distance int)) {
	all := a.Rect.Union(b.Rect)
	for y := range all.Max.Y {
		for x := range all.Max.X {
			if at := image.Pt(x, y); at.In(a.Rect) || at.In(b.Rect) {
				visit(at, distance(a, b, at))
			}
		}
	}
}

// distance returns the largest difference between the channels of a pixel in two pictures.
func distance(a, b *image.RGBA, at image.Point) int {
	if !at.In(a.Rect) || !at.In(b.Rect) {
		return missingDistance
	}
	pixelA := a.Pix[a.PixOffset(at.X, at.Y):]
	pixelB := b.Pix[b.PixOffset(at.X, at.Y):]
	largest := 0
	for i := range 4 {
		delta := int(pixelA[i]) - int(pixelB[i])
		largest = max(largest, delta, -delta)
	}
	return largest
}
