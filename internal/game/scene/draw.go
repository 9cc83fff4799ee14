package scene

import "image"

// Blend is what a draw does with what was there.
type Blend uint8

// The kinds of blend.
const (
	Over  Blend = iota // The usual one.
	Copy               // The source takes its place.
	Clear              // Nothing takes its place.
	Mix                // Some of both may show.
	Mask               // It may change, but the source does not show.
)

// Source is a part of an image.
type Source struct {
	Layer  *Layer
	Region image.Rectangle
}

// Draw is some triangles.
type Draw struct {
	Kind Kind
	Clip image.Rectangle
	// The vertices are in terms of the first source. Any may be missing.
	Sources [4]Source
	// A vertex is Stride floats: its place, its place in the source, and its RGBA.
	Vertices []float32
	Stride   int
	Indices  []uint32
	Blend    Blend
	// Recolors is set if a shader or a colour matrix decides the colours.
	Recolors bool
}

// maxWork bounds the pairs of a triangle and a line of text that one draw may cost.
const maxWork = 1 << 20

// Draw notes triangles that are drawn onto l.
func (l *Layer) Draw(d *Draw) {
	mu.Lock()
	if !l.ignored && l.writers == 0 {
		l.draw(d)
	}
	mu.Unlock()
}

func (l *Layer) draw(d *Draw) {
	to, from := nowhere, nowhere
	solid, blank := !d.Recolors, !d.Recolors
	for v := d.Vertices; len(v) >= d.Stride; v = v[d.Stride:] {
		v := (*[8]float32)(v)
		to, from = to.with(v[0], v[1]), from.with(v[2], v[3])
		solid, blank = solid && v[7] >= 1, blank && v[7] <= 0 && v[4]+v[5]+v[6] <= 0
	}
	first, clip := d.Sources[0], boxOf(d.Clip)
	solid = solid && first.Layer != nil && first.Layer.opaque && boxOf(first.Region).holds(from)
	area := to.cut(clip)
	if area.empty() || blank && d.Blend == Over {
		return
	}
	frame.add(entry{kind: d.Kind, target: l, box: to, source: first.Layer, region: from})

	solid = solid && (d.Blend == Over || d.Blend == Copy)
	if (solid || d.Blend == Copy || d.Blend == Clear) && (len(l.marks) > 0 || area.holds(l.bounds())) && d.fills(to) {
		l.replace(area, solid)
	}
	l.opaque = l.opaque && (solid || d.Blend == Over)
	if blank || d.Blend == Clear || d.Blend == Mask {
		return
	}
	for _, s := range &d.Sources {
		if s.Layer != nil && s.Layer != l && len(s.Layer.marks) > 0 {
			l.carry(d, s, from)
		}
	}
}

// corners returns the triangle that starts at an index.
func (d *Draw) corners(at int) (a, b, c []float32) {
	return d.Vertices[int(d.Indices[at])*d.Stride:], d.Vertices[int(d.Indices[at+1])*d.Stride:], d.Vertices[int(d.Indices[at+2])*d.Stride:]
}

// fills reports whether the triangles are the two halves of their own box.
func (d *Draw) fills(b box) bool {
	const maxIndices = 12 // A path's outline may add some that have no area.
	if len(d.Indices) > maxIndices {
		return false
	}
	var halves [16]bool // By the corners that they have.
	for at := 0; at < len(d.Indices); at += 3 {
		corners := 0
		for _, i := range d.Indices[at : at+3] {
			x, y := d.Vertices[int(i)*d.Stride], d.Vertices[int(i)*d.Stride+1]
			if x != b.x0 && x != b.x1 || y != b.y0 && y != b.y1 {
				return false
			}
			corner := 1
			if x == b.x1 {
				corner <<= 1
			}
			if y == b.y1 {
				corner <<= 2
			}
			corners |= corner
		}
		halves[corners] = true
	}
	return halves[0b0111] && halves[0b1110] || halves[0b1011] && halves[0b1101]
}

// mapping returns the box that a triangle reads, and where it puts that.
func (d *Draw) mapping(at int) (reads box, m Affine, ok bool) {
	a, b, c := d.corners(at)
	u1, v1, u2, v2 := b[2]-a[2], b[3]-a[3], c[2]-a[2], c[3]-a[3]
	x1, y1, x2, y2 := b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1]
	det := u1*v2 - u2*v1
	m = Affine{A: (x1*v2 - x2*v1) / det, B: (x2*u1 - x1*u2) / det, C: (y1*v2 - y2*v1) / det, D: (y2*u1 - y1*u2) / det}
	m.X, m.Y = a[0]-m.A*a[2]-m.B*a[3], a[1]-m.C*a[2]-m.D*a[3]
	return nowhere.with(a[2], a[3]).with(b[2], b[3]).with(c[2], c[3]), m, det != 0
}

// carry puts on l the text that a draw takes from one of its sources. Pieces of
// a line that triangles put side by side are joined.
func (l *Layer) carry(d *Draw, s Source, from box) {
	shift := s.Region.Min.Sub(d.Sources[0].Region.Min)
	toSource := Affine{A: 1, D: 1, X: float32(shift.X), Y: float32(shift.Y)}
	toFirst := Affine{A: 1, D: 1, X: -toSource.X, Y: -toSource.Y}
	region, clip, work := boxOf(s.Region), boxOf(d.Clip), 0
	indices := len(d.Indices)
	if d.Kind == Image {
		indices = 3 // The other half goes the same way.
	}
	s.Layer.within(toSource.box(from).cut(region), func(line *mark) {
		whole, visible := toFirst.box(line.box), toFirst.box(line.box.cut(region))
		taken, put := nowhere, nowhere
		flush := func() {
			if whole.shows(taken) {
				l.add(line.text, put, clip)
			}
			taken, put = nowhere, nowhere
		}
		for at := 0; at < indices && work < maxWork; at, work = at+3, work+1 {
			reads, m, ok := d.mapping(at)
			part := visible.cut(reads)
			if !ok || part.empty() {
				continue
			}
			piece := m.box(part)
			if !(box{piece.x0 - 1, piece.y0 - 1, piece.x1 + 1, piece.y1 + 1}).touches(put) {
				flush()
			}
			taken, put = taken.union(part), put.union(piece)
		}
		flush()
	})
}
