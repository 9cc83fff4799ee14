package scene

import "image"

// Blend is what a draw does with what was there.
type Blend uint8

// The kinds of blend.
const (
	// Over is the usual blend: what was there shows where the source is transparent.
	Over Blend = iota
	// Copy puts the source in place of what was there.
	Copy
	// Clear leaves nothing in place of what was there.
	Clear
	// Mix may show some of both.
	Mix
	// Mask may change what was there, but does not show the source.
	Mask
)

// Source is a part of an image.
type Source struct {
	Layer  *Layer
	Region image.Rectangle
}

// Draw is one call that draws triangles onto an image.
type Draw struct {
	Kind Kind
	Clip image.Rectangle
	// Sources has the images that are read, any of which may be missing. The vertices are
	// in terms of the first.
	Sources [4]Source
	// Vertices has Stride floats for each vertex. The first eight are its place, its place
	// in the source, and its RGBA.
	Vertices []float32
	Stride   int
	// Indices has three vertices for each triangle.
	Indices []uint32
	Blend   Blend
	// Recolors is set if a shader or a colour matrix decides the colours.
	Recolors bool
}

// Draw notes triangles that are drawn onto l.
func (l *Layer) Draw(d *Draw) {
	if Traces() {
		readDue()
	}
	mu.Lock()
	if !l.ignored && !l.IsWrittenOn() {
		l.batch = 0
		l.draw(d)
	}
	mu.Unlock()
}

func (l *Layer) draw(d *Draw) {
	target, read, keepsOpaque, transparent := d.measure()
	area := target.intersect(boxOf(d.Clip))
	changesNothing := transparent && d.Blend == Over
	if area.empty() || changesNothing {
		return
	}
	opaque := keepsOpaque && d.paintsOpaqueSource(read)
	replaces := opaque || d.Blend == Copy || d.Blend == Clear
	// Replacing an area matters only if that hides text, or decides whether l is opaque.
	matters := !l.labels.empty() || area.contains(l.bounds())
	if replaces && matters && d.fills(target) {
		l.replace(area, opaque)
	}
	if !opaque && d.Blend != Over {
		l.opaque = false
	}
	frame.addDraw(l, d, target, read)

	if transparent || d.Blend == Clear || d.Blend == Mask {
		return
	}
	for i := range d.Sources {
		source := &d.Sources[i]
		if source.Layer != nil && source.Layer != l && !source.Layer.labels.empty() {
			l.copyText(d, source, read)
		}
	}
	if font := d.Sources[0].Layer; font != nil && len(font.sheets) > 0 {
		l.readLetters(d, font.sheets)
	}
}

// paintsOpaqueSource reports whether the draw reads only opaque pixels, and blends so that
// they stay opaque. read is the box that it reads in its first source.
func (d *Draw) paintsOpaqueSource(read box) bool {
	if d.Blend != Over && d.Blend != Copy {
		return false
	}
	first := &d.Sources[0]
	return first.Layer != nil && first.Layer.opaque && boxOf(first.Region).contains(read)
}

// maxCopyWork bounds the pairs of a triangle and a label that one source of a draw may cost.
const maxCopyWork = 1 << 20

// copyText puts on l the text that a draw takes from one of its sources. read is the box
// that the draw reads, in terms of its first source.
func (l *Layer) copyText(d *Draw, source *Source, read box) {
	shift := source.Region.Min.Sub(d.Sources[0].Region.Min)
	toSource := translation(float32(shift.X), float32(shift.Y))
	toFirst := translation(-toSource.X, -toSource.Y)
	region := boxOf(source.Region)

	triangles := d.triangleCount()
	if d.Kind == Image {
		// The other half of the image goes the same way.
		triangles = 1
	}
	workLeft := maxCopyWork
	source.Layer.labels.eachIn(toSource.apply(read).intersect(region), func(line *label) {
		count := min(triangles, workLeft)
		workLeft -= count
		inFirst := line.at(toFirst.apply(line.box))
		readable := toFirst.apply(line.box.intersect(region))
		l.copyLabel(d, count, inFirst, readable)
	})
}

// copyLabel puts on l the pieces of one line that a draw's first few triangles read. Pieces
// that land side by side are joined. readable is the part of the line that is within its
// source's region; it and the line are in terms of the draw's first source.
func (l *Layer) copyLabel(d *Draw, triangles int, line label, readable box) {
	// These are the pieces that have been joined so far: in the source, and on l.
	taken, placed := noBox, noBox
	flush := func() {
		if line.box.visibleIn(taken) {
			l.labels.add(line.at(placed), boxOf(d.Clip))
		}
		taken, placed = noBox, noBox
	}
	for triangle := range triangles {
		read, toTarget, ok := d.mapping(triangle)
		part := readable.intersect(read)
		if !ok || part.empty() {
			continue
		}
		piece := toTarget.apply(part)
		if !piece.grown(1).touches(placed) {
			flush()
		}
		taken = taken.union(part)
		placed = placed.union(piece)
	}
	flush()
}
