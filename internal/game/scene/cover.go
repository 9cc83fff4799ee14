package scene

import (
	"image"
	"math"
	"slices"
)

const (
	// hidingAlpha is the least opacity that hides what is behind. A dimmed menu can still be read.
	hidingAlpha = 0.8
	// An area is tried at so many points across and down. They are odd, so that its middle is one.
	samplesAcross, samplesDown = 9, 5
	// maxPointerSize is the longest side that the picture of a cursor is taken to have.
	maxPointerSize = 64
)

// Reader reads pictures. That makes the engine render, so it is done only when boxes cannot decide.
type Reader struct {
	Screen func() *image.RGBA
	Source func(Source) *image.RGBA
}

// canHide reports whether the draw hides what is behind it, wherever it has opaque pixels.
func (r *record) canHide() bool {
	if r.kind == Pixels {
		return true
	}
	return r.kind != Text && r.tint[3] >= hidingAlpha && (r.blend == Over || r.blend == Copy)
}

// CoverOf returns the index of the draw that hides an area of the draw at an index. The area
// counts as hidden if its middle and at least half of it are, so a particle or a line through it
// does not count. Nor does a small picture at the cursor, which is taken to be the cursor's own.
func (v View) CoverOf(index int, area image.Rectangle, cursor image.Point, pixels Reader) (cover int, covered bool) {
	middle := Middle(area)
	candidates := v.candidates(index, area, cursor)
	if !slices.ContainsFunc(candidates, func(i int) bool { return middle.In(v[i].Screen) }) {
		return 0, false
	}
	c := coverTest{view: v, area: area, points: samplesOf(area), pixels: pixels}
	hidden := map[image.Point]bool{}
	for _, i := range candidates {
		for _, at := range c.hiddenBy(i) {
			hidden[at] = true
			if at == middle {
				cover = i
			}
		}
	}
	return cover, hidden[middle] && 2*len(hidden) >= len(c.points)
}

// candidates returns the draws that, going by their boxes, may hide some of an area of the draw at an index.
func (v View) candidates(index int, area image.Rectangle, cursor image.Point) []int {
	var found []int
	// The draws before outerEnd are onto the sources of a draw that has been met.
	outerEnd := 0
	for i := v[index].end; i < len(v); i++ {
		p := &v[i]
		if p.CouldBeCursor(cursor) {
			i = p.end - 1
			continue
		}
		// The filling of such a source hides only what the source's own pixels do.
		fillsSource := i < outerEnd && (p.Kind == Fill || p.Kind == Pixels)
		outerEnd = max(outerEnd, p.end)
		if !fillsSource && p.group <= index && p.record.canHide() && p.Screen.Overlaps(area) {
			found = append(found, i)
		}
	}
	return found
}

// Extent returns the part of the screen that the draw at an index can have changed. Package vector
// fills a path through a stencil that is larger than the path, so that goes by the stencil's own draws.
func (v View) Extent(index int) image.Rectangle {
	p := &v[index]
	if p.Kind != Shader || p.end == index+1 {
		return p.Screen
	}
	var extent image.Rectangle
	for i := index + 1; i < p.end; i++ {
		extent = extent.Union(v[i].Screen)
	}
	return extent
}

// CouldBeCursor reports whether the draw is a small image at the cursor.
func (p *Placed) CouldBeCursor(cursor image.Point) bool {
	// A cursor's picture may begin just beside the point.
	const slack = 2
	small := max(p.Screen.Dx(), p.Screen.Dy()) <= maxPointerSize
	return p.Kind == Image && small && cursor.In(p.Screen.Inset(-slack))
}

// samplesOf returns distinct points that are spread evenly over an area.
func samplesOf(area image.Rectangle) []image.Point {
	across := min(samplesAcross, (area.Dx()-1)|1)
	down := min(samplesDown, (area.Dy()-1)|1)
	var points []image.Point
	for row := range down {
		for column := range across {
			x := area.Dx() * (2*column + 1) / (2 * across)
			y := area.Dy() * (2*row + 1) / (2 * down)
			points = append(points, area.Min.Add(image.Pt(x, y)))
		}
	}
	return points
}

// coverTest finds out what hides one area.
type coverTest struct {
	view   View
	area   image.Rectangle
	points []image.Point
	pixels Reader
	// screen is read when it is first needed.
	screen *image.RGBA
}

// hiddenBy returns the points that the draw at an index hides.
func (c *coverTest) hiddenBy(index int) []image.Point {
	p := &c.view[index]
	extent := c.view.Extent(index)
	points := slices.DeleteFunc(slices.Clone(c.points), func(at image.Point) bool { return !at.In(extent) })
	switch {
	case len(points) == 0 || p.Kind == Fill || p.Kind == Pixels:
		return points
	case p.Kind == Image && !p.record.recolors:
		return c.hiddenByImage(p, points)
	case c.showsColorOf(index):
		return points
	}
	return nil
}

// hiddenByImage goes by the alpha of the image's own pixels, which tells a panel from a frame or a vignette.
func (c *coverTest) hiddenByImage(p *Placed, points []image.Point) []image.Point {
	r := &p.record
	mu.Lock()
	opaque := r.source.opaque
	// An image that has been cleared since no longer has the pixels that were drawn.
	reused := int(frame.sinceOf(r.source)) > p.Number
	mu.Unlock()

	toScreen := r.imageMapping().then(p.toScreen)
	readable := p.Region.Intersect(image.Rectangle{Max: r.source.size})
	texelAt := func(at image.Point) image.Point {
		x, y := toScreen.origin(float32(at.X)+0.5, float32(at.Y)+0.5)
		return image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
	}
	points = slices.DeleteFunc(points, func(at image.Point) bool { return reused || !texelAt(at).In(readable) })
	if opaque || len(points) == 0 {
		return points
	}

	var needed image.Rectangle
	for _, at := range points {
		needed = needed.Union(image.Rect(0, 0, 1, 1).Add(texelAt(at)))
	}
	source := c.pixels.Source(Source{Layer: r.source, Region: needed})
	return slices.DeleteFunc(points, func(at image.Point) bool {
		texel := texelAt(at)
		return float32(source.RGBAAt(texel.X, texel.Y).A)*r.tint[3] < hidingAlpha*0xff
	})
}

// imageMapping returns the transform from the source of an Image to its target.
func (r *record) imageMapping() Affine {
	start := r.corners[0]
	right := r.corners[1]
	down := r.corners[2]
	fromUnit := Affine{
		A: right[0] - start[0],
		B: down[0] - start[0],
		C: right[1] - start[1],
		D: down[1] - start[1],
		X: start[0],
		Y: start[1],
	}
	return stretch(r.region, box{x1: 1, y1: 1}).then(fromUnit)
}

// showsColorOf reports whether the screen has the colour of a draw's vertices all over the draw's
// part of the area. The box of a path or a shader does not tell a filled shape from its outline,
// but the picture does. What was then drawn on the shape is passed over.
func (c *coverTest) showsColorOf(index int) bool {
	// The margin leaves pixels to go by when text lies right on the area.
	const margin = 2
	p := &c.view[index]
	// An anti-aliased shape fades out at the edge of its box.
	tested := c.area.Inset(-margin).Intersect(c.view.Extent(index).Inset(margin))
	var passedOver []image.Rectangle
	for i := p.end; i < len(c.view); i++ {
		later := &c.view[i]
		isContent := later.Kind == Text || (later.record.canHide() && !tested.In(later.Screen))
		if isContent && later.Screen.Overlaps(tested) {
			passedOver = append(passedOver, later.Screen.Inset(-1))
		}
	}
	if c.screen == nil {
		c.screen = c.pixels.Screen()
	}

	var tried, others int
	for y := tested.Min.Y; y < tested.Max.Y; y++ {
		for x := tested.Min.X; x < tested.Max.X; x++ {
			if inAny(image.Pt(x, y), passedOver) {
				continue
			}
			tried++
			if !p.record.couldGive(c.screen, x, y) {
				others++
			}
		}
	}
	// The thinnest lettering fills more of its box than this.
	const oneIn = 50
	return tried > 0 && others*oneIn <= tried
}

func inAny(at image.Point, areas []image.Rectangle) bool {
	for _, area := range areas {
		if at.In(area) {
			return true
		}
	}
	return false
}

// couldGive reports whether a pixel can be the record's tint, blended over something.
func (r *record) couldGive(picture *image.RGBA, x, y int) bool {
	const rounding = 3.0 / 0xff
	pixel := picture.RGBAAt(x, y)
	behind := 1 - r.tint[3]
	for i, channel := range [...]uint8{pixel.R, pixel.G, pixel.B} {
		excess := float32(channel)/0xff - r.tint[i]
		if excess < -rounding || excess > behind+rounding {
			return false
		}
	}
	return true
}
