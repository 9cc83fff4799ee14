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
	// Masks are left out.
	Masks []image.Rectangle
}

// Difference is how two pictures differ. A pixel that only one of them has differs.
type Difference struct {
	Pixels int
	// Box holds all those pixels, and First is the first of them in reading order.
	Box   image.Rectangle
	First image.Point
	// Largest is the most that a channel is off, within the tolerance or not.
	Largest int
}

// The colours of a difference's picture.
var (
	Marked = color.RGBA{0xff, 0x00, 0x00, 0xff}
	Masked = color.RGBA{0xbf, 0xd7, 0xff, 0xff}
)

func (c Comparison) masks(at image.Point) bool { return slices.ContainsFunc(c.Masks, at.In) }

// distance returns how far the channel that is furthest off is. Where there is
// nothing to compare with, that is beyond any tolerance.
func distance(a, b *image.RGBA, at image.Point) (largest int) {
	if !at.In(a.Rect) || !at.In(b.Rect) {
		return 256
	}
	p, q := a.Pix[a.PixOffset(at.X, at.Y):], b.Pix[b.PixOffset(at.X, at.Y):]
	for i := range 4 {
		largest = max(largest, int(p[i])-int(q[i]), int(q[i])-int(p[i]))
	}
	return largest
}

// each visits, in reading order, every pixel that either picture has.
func each(a, b *image.RGBA, visit func(at image.Point, distance int)) {
	all := a.Rect.Union(b.Rect)
	for y := range all.Max.Y {
		for x := range all.Max.X {
			if at := image.Pt(x, y); at.In(a.Rect) || at.In(b.Rect) {
				visit(at, distance(a, b, at))
			}
		}
	}
}

// Compare returns how two pictures differ.
func (c Comparison) Compare(a, b *image.RGBA) (d Difference) {
	if a.Rect == b.Rect && slices.Equal(a.Pix, b.Pix) {
		return d
	}
	each(a, b, func(at image.Point, distance int) {
		if distance == 0 || c.masks(at) {
			return
		}
		if d.Largest = max(d.Largest, min(distance, 255)); distance <= c.Tolerance {
			return
		}
		if d.Pixels++; d.Pixels == 1 {
			d.First = at
		}
		d.Box = d.Box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
	})
	return d
}

// Show returns a pale grey copy of a, with what differs in b Marked and the masks Masked.
func (c Comparison) Show(a, b *image.RGBA) (*image.RGBA, error) {
	all := a.Rect.Union(b.Rect)
	if err := checkSize(float64(all.Dx()), float64(all.Dy())); err != nil {
		return nil, err
	}
	shown := image.NewRGBA(all)
	each(a, b, func(at image.Point, distance int) {
		switch {
		case c.masks(at):
			shown.SetRGBA(at.X, at.Y, Masked)
		case distance > c.Tolerance:
			shown.SetRGBA(at.X, at.Y, Marked)
		default:
			p := a.RGBAAt(at.X, at.Y)
			grey := uint8(0xb0 + (3*int(p.R)+6*int(p.G)+int(p.B))*0x4f/2550)
			shown.SetRGBA(at.X, at.Y, color.RGBA{grey, grey, grey, 0xff})
		}
	})
	return shown, nil
}
