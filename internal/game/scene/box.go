package scene

import (
	"image"
	"math"
)

// box is a rectangle in an image's pixels.
type box struct{ x0, y0, x1, y1 float32 }

// nowhere has no point, and adds none to a union.
var nowhere = box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}

func boxOf(r image.Rectangle) box {
	return box{float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)}
}

// empty is also true of a box with a side that is not a number.
func (b box) empty() bool { return !(b.x0 < b.x1 && b.y0 < b.y1) }

func (b box) area() float32 {
	if b.empty() {
		return 0
	}
	return (b.x1 - b.x0) * (b.y1 - b.y0)
}

// The built-in min and max mind NaN and signed zeros, at several times the cost.
func lower(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func higher(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func (b box) union(c box) box {
	return box{lower(b.x0, c.x0), lower(b.y0, c.y0), higher(b.x1, c.x1), higher(b.y1, c.y1)}
}

func (b box) with(x, y float32) box { return b.union(box{x, y, x, y}) }

func (b box) cut(to box) box {
	return box{higher(to.x0, b.x0), higher(to.y0, b.y0), lower(to.x1, b.x1), lower(to.y1, b.y1)}
}

func (b box) touches(c box) bool { return b.x0 <= c.x1 && c.x0 <= b.x1 && b.y0 <= c.y1 && c.y0 <= b.y1 }

func (b box) holds(c box) bool { return b.x0 <= c.x0 && c.x1 <= b.x1 && b.y0 <= c.y0 && c.y1 <= b.y1 }

// shows reports whether a part of a text's box is more than a sliver. A glyph's
// image has a margin, which is all that a clip or a cover that just fits leaves.
func (b box) shows(part box) bool {
	const sliver = 3
	return !part.empty() && part.x1-part.x0 >= lower(sliver, (b.x1-b.x0)/2) && part.y1-part.y0 >= lower(sliver, (b.y1-b.y0)/2)
}

// less returns the box of what a cover leaves of b.
func (b box) less(cover box) box {
	left := nowhere
	for _, side := range [...]box{
		{b.x0, b.y0, lower(b.x1, cover.x0), b.y1}, {higher(b.x0, cover.x1), b.y0, b.x1, b.y1},
		{b.x0, b.y0, b.x1, lower(b.y1, cover.y0)}, {b.x0, higher(b.y0, cover.y1), b.x1, b.y1},
	} {
		if b.shows(side) {
			left = left.union(side)
		}
	}
	return left
}

// pixels returns the nearest whole pixels, and at least one.
func (b box) pixels() image.Rectangle {
	round := func(v float32) int { return int(math.Round(float64(higher(-1e9, lower(1e9, v))))) }
	x, y := round(b.x0), round(b.y0)
	return image.Rect(x, y, max(round(b.x1), x+1), max(round(b.y1), y+1))
}

// Affine takes (x, y) to (Ax + By + X, Cx + Dy + Y).
type Affine struct{ A, B, C, D, X, Y float32 }

func (m Affine) box(b box) box {
	ax0, ax1, by0, by1 := m.A*b.x0, m.A*b.x1, m.B*b.y0, m.B*b.y1
	cx0, cx1, dy0, dy1 := m.C*b.x0, m.C*b.x1, m.D*b.y0, m.D*b.y1
	return box{
		lower(ax0, ax1) + lower(by0, by1) + m.X, lower(cx0, cx1) + lower(dy0, dy1) + m.Y,
		higher(ax0, ax1) + higher(by0, by1) + m.X, higher(cx0, cx1) + higher(dy0, dy1) + m.Y,
	}
}
