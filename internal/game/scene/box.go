package scene

import (
	"image"
	"math"
)

// box is a rectangle in an image's pixels, from the top left x0,y0 to the bottom right x1,y1.
type box struct{ x0, y0, x1, y1 float32 }

// noBox contains no point, and adds none to a union.
var noBox = box{x0: math.MaxFloat32, y0: math.MaxFloat32, x1: -math.MaxFloat32, y1: -math.MaxFloat32}

func boxOf(r image.Rectangle) box {
	return box{
		x0: float32(r.Min.X),
		y0: float32(r.Min.Y),
		x1: float32(r.Max.X),
		y1: float32(r.Max.Y),
	}
}

// fastMin replaces the built-in min, which minds NaN and signed zeros at several times the cost.
func fastMin(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// fastMax replaces the built-in max, for the same reason as fastMin.
func fastMax(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func (b box) width() float32 { return b.x1 - b.x0 }

func (b box) height() float32 { return b.y1 - b.y0 }

// empty reports whether b has no area. That includes a box with a side that is NaN.
func (b box) empty() bool {
	hasArea := b.x0 < b.x1 && b.y0 < b.y1
	return !hasArea
}

func (b box) union(c box) box {
	return box{
		x0: fastMin(b.x0, c.x0),
		y0: fastMin(b.y0, c.y0),
		x1: fastMax(b.x1, c.x1),
		y1: fastMax(b.y1, c.y1),
	}
}

// including returns b, grown as far as is needed to contain a point.
func (b box) including(x, y float32) box {
	return b.union(box{x0: x, y0: y, x1: x, y1: y})
}

func (b box) intersect(c box) box {
	return box{
		x0: fastMax(c.x0, b.x0),
		y0: fastMax(c.y0, b.y0),
		x1: fastMin(c.x1, b.x1),
		y1: fastMin(c.y1, b.y1),
	}
}

// grown returns b with a margin on every side.
func (b box) grown(margin float32) box {
	return box{
		x0: b.x0 - margin,
		y0: b.y0 - margin,
		x1: b.x1 + margin,
		y1: b.y1 + margin,
	}
}

// touches reports whether two boxes overlap or meet at an edge.
func (b box) touches(c box) bool {
	return b.x0 <= c.x1 && c.x0 <= b.x1 && b.y0 <= c.y1 && c.y0 <= b.y1
}

func (b box) contains(c box) bool {
	return b.x0 <= c.x0 && c.x1 <= b.x1 && b.y0 <= c.y0 && c.y1 <= b.y1
}

// visibleIn reports whether a part of a text's box b is more than a sliver of it. A glyph's
// image has a margin, which is all that a clip or a cover that just fits leaves.
func (b box) visibleIn(part box) bool {
	const sliver = 3
	if part.empty() {
		return false
	}
	minWidth := fastMin(sliver, b.width()/2)
	minHeight := fastMin(sliver, b.height()/2)
	return part.width() >= minWidth && part.height() >= minHeight
}

// uncovered returns the box around what stays visible of a text's box b under a cover.
func (b box) uncovered(cover box) box {
	// These are the parts of b to the left of the cover, to its right, above it and below it.
	sides := [...]box{
		{x0: b.x0, y0: b.y0, x1: fastMin(b.x1, cover.x0), y1: b.y1},
		{x0: fastMax(b.x0, cover.x1), y0: b.y0, x1: b.x1, y1: b.y1},
		{x0: b.x0, y0: b.y0, x1: b.x1, y1: fastMin(b.y1, cover.y0)},
		{x0: b.x0, y0: fastMax(b.y0, cover.y1), x1: b.x1, y1: b.y1},
	}
	visible := noBox
	for _, side := range sides {
		if b.visibleIn(side) {
			visible = visible.union(side)
		}
	}
	return visible
}

// pixels returns the nearest whole pixels, and at least one.
func (b box) pixels() image.Rectangle {
	x0 := nearestPixel(b.x0)
	y0 := nearestPixel(b.y0)
	x1 := max(nearestPixel(b.x1), x0+1)
	y1 := max(nearestPixel(b.y1), y0+1)
	return image.Rect(x0, y0, x1, y1)
}

// nearestPixel rounds a coordinate, within a range that an int holds on every platform.
func nearestPixel(v float32) int {
	const limit = 1e9
	clamped := fastMax(-limit, fastMin(limit, v))
	return int(math.Round(float64(clamped)))
}

// Affine takes (x, y) to (Ax + By + X, Cx + Dy + Y).
type Affine struct{ A, B, C, D, X, Y float32 }

func translation(x, y float32) Affine { return Affine{A: 1, D: 1, X: x, Y: y} }

// apply returns the box around what m makes of b.
func (m Affine) apply(b box) box {
	ax0, ax1 := m.A*b.x0, m.A*b.x1
	by0, by1 := m.B*b.y0, m.B*b.y1
	cx0, cx1 := m.C*b.x0, m.C*b.x1
	dy0, dy1 := m.D*b.y0, m.D*b.y1
	return box{
		x0: fastMin(ax0, ax1) + fastMin(by0, by1) + m.X,
		y0: fastMin(cx0, cx1) + fastMin(dy0, dy1) + m.Y,
		x1: fastMax(ax0, ax1) + fastMax(by0, by1) + m.X,
		y1: fastMax(cx0, cx1) + fastMax(dy0, dy1) + m.Y,
	}
}

// then returns the transform that is m, followed by next.
func (m Affine) then(next Affine) Affine {
	return Affine{
		A: next.A*m.A + next.B*m.C,
		B: next.A*m.B + next.B*m.D,
		C: next.C*m.A + next.D*m.C,
		D: next.C*m.B + next.D*m.D,
		X: next.A*m.X + next.B*m.Y + next.X,
		Y: next.C*m.X + next.D*m.Y + next.Y,
	}
}

// origin returns the point that m takes to x, y. It is not a number if m flattens the plane.
func (m Affine) origin(x, y float32) (fromX, fromY float32) {
	determinant := m.A*m.D - m.B*m.C
	x -= m.X
	y -= m.Y
	return (m.D*x - m.B*y) / determinant, (m.A*y - m.C*x) / determinant
}

// stretch returns the transform that takes one box to another, without turning it.
func stretch(from, to box) Affine {
	scaleX := to.width() / from.width()
	scaleY := to.height() / from.height()
	return Affine{A: scaleX, D: scaleY, X: to.x0 - scaleX*from.x0, Y: to.y0 - scaleY*from.y0}
}
