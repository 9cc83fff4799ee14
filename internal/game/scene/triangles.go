package scene

// vertex is the part of a vertex that every draw has. The constants below index it.
type vertex [8]float32

const (
	dstX = iota
	dstY
	srcX
	srcY
	colorRed
	colorGreen
	colorBlue
	colorAlpha
)

// vertexAt returns the vertex that d.Indices names at a position.
func (d *Draw) vertexAt(position int) *vertex {
	start := int(d.Indices[position]) * d.Stride
	return (*vertex)(d.Vertices[start:])
}

func (d *Draw) triangleCount() int { return len(d.Indices) / 3 }

// measure returns the boxes around the vertices, on the target and in the first source.
// keepsOpaque is true if their colours keep an opaque source opaque, and transparent if they
// let nothing of it show. These are not a struct, as returning one makes a draw much slower.
func (d *Draw) measure() (target, source box, keepsOpaque, transparent bool) {
	target, source = noBox, noBox
	// Nothing is known of the colours that a shader or a colour matrix gives.
	keepsOpaque = !d.Recolors
	transparent = !d.Recolors
	for rest := d.Vertices; len(rest) >= d.Stride; rest = rest[d.Stride:] {
		v := (*vertex)(rest)
		target = target.including(v[dstX], v[dstY])
		source = source.including(v[srcX], v[srcY])
		keepsOpaque = keepsOpaque && v[colorAlpha] >= 1
		transparent = transparent && v[colorAlpha] <= 0 && v[colorRed]+v[colorGreen]+v[colorBlue] <= 0
	}
	return target, source, keepsOpaque, transparent
}

// cornerSet is some of the corners of a box.
type cornerSet uint8

const (
	topLeft cornerSet = 1 << iota
	topRight
	bottomLeft
	bottomRight

	allCorners = topLeft | topRight | bottomLeft | bottomRight
)

// cornerAt returns the corner of b that is at a point, if one is.
func (b box) cornerAt(x, y float32) (corner cornerSet, ok bool) {
	switch {
	case x == b.x0 && y == b.y0:
		return topLeft, true
	case x == b.x1 && y == b.y0:
		return topRight, true
	case x == b.x0 && y == b.y1:
		return bottomLeft, true
	case x == b.x1 && y == b.y1:
		return bottomRight, true
	}
	return 0, false
}

// fills reports whether the triangles are the two halves of b, which is the box around them.
func (d *Draw) fills(b box) bool {
	// A path's outline may add triangles that have no area.
	const maxTriangles = 4
	if len(d.Indices) > 3*maxTriangles {
		return false
	}
	// drawn says for each set of corners whether a triangle has just those.
	var drawn [allCorners + 1]bool
	for triangle := range d.triangleCount() {
		var corners cornerSet
		for i := range 3 {
			v := d.vertexAt(3*triangle + i)
			corner, ok := b.cornerAt(v[dstX], v[dstY])
			if !ok {
				return false
			}
			corners |= corner
		}
		drawn[corners] = true
	}
	// The two halves lack opposite corners.
	splitOneWay := drawn[allCorners&^topLeft] && drawn[allCorners&^bottomRight]
	splitOtherWay := drawn[allCorners&^topRight] && drawn[allCorners&^bottomLeft]
	return splitOneWay || splitOtherWay
}

// mapping returns the box that a triangle reads in the first source, and the transform that
// takes that onto the target. ok is false if the triangle reads no area.
func (d *Draw) mapping(triangle int) (read box, toTarget Affine, ok bool) {
	a := d.vertexAt(3 * triangle)
	b := d.vertexAt(3*triangle + 1)
	c := d.vertexAt(3*triangle + 2)

	// The edges from a to b and from a to c are (u, v) in the source and (x, y) on the target.
	u1, v1 := b[srcX]-a[srcX], b[srcY]-a[srcY]
	u2, v2 := c[srcX]-a[srcX], c[srcY]-a[srcY]
	x1, y1 := b[dstX]-a[dstX], b[dstY]-a[dstY]
	x2, y2 := c[dstX]-a[dstX], c[dstY]-a[dstY]

	// Cramer's rule gives the matrix that takes the one pair of edges to the other.
	determinant := u1*v2 - u2*v1
	m := Affine{
		A: (x1*v2 - x2*v1) / determinant,
		B: (x2*u1 - x1*u2) / determinant,
		C: (y1*v2 - y2*v1) / determinant,
		D: (y2*u1 - y1*u2) / determinant,
	}
	m.X = a[dstX] - m.A*a[srcX] - m.B*a[srcY]
	m.Y = a[dstY] - m.C*a[srcX] - m.D*a[srcY]

	read = noBox.including(a[srcX], a[srcY])
	read = read.including(b[srcX], b[srcY])
	read = read.including(c[srcX], c[srcY])
	return read, m, determinant != 0
}

// overallMapping returns one transform from the first source to the target. It is exact for a
// quad. A mesh has no such transform, and is taken to stretch the box it reads over the box it covers.
func (d *Draw) overallMapping(read, covered box) Affine {
	if count := d.triangleCount(); count == 1 || count == 2 {
		if _, toTarget, ok := d.mapping(0); ok {
			return toTarget
		}
	}
	return stretch(read, covered)
}
