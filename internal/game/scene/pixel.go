package scene

import (
	"image"
	"image/color"
	"math"
)

// Hit is a draw that reached a pixel.
type Hit struct {
	Drawn
	// Depth is how many images lie between the draw and the screen.
	Depth int
	// At is the pixel of the draw's target.
	At image.Point
	// Color is that pixel after the draw. It is nil unless Trace was told to read it.
	Color *color.RGBA
	// Callers is the draw's stack, as from runtime.Callers.
	Callers []uintptr
}

// PixelHistory returns the traced frame's draws that reached a pixel of the screen, from the back. The
// draws onto an image come just before the draw of that image. lost is as in Draws. It is called in a frame.
func PixelHistory(at image.Point) (hits []Hit, lost int) {
	readDue()
	mu.Lock()
	defer mu.Unlock()
	h := historyBuilder{trace: tracing.Load(), onto: frame.recordsByTarget()}
	if h.trace != nil {
		h.addImage(frame.screen, at, frame.sinceOf(frame.screen), int32(len(h.trace.details)), 0)
	}
	return h.hits, frame.lost
}

type historyBuilder struct {
	trace *trace
	onto  map[*Layer][]int32
	hits  []Hit
	work  int
}

// addImage adds the draws that reached a pixel of an image, from one record up to another.
func (h *historyBuilder) addImage(l *Layer, at image.Point, since, until int32, depth int) {
	for _, number := range h.onto[l] {
		h.work++
		if since <= number && number < until {
			h.addRecord(number, at, depth)
		}
	}
}

func (h *historyBuilder) addRecord(number int32, at image.Point, depth int) {
	r := &frame.records[number]
	d := h.trace.details[number]
	x := float32(at.X) + 0.5
	y := float32(at.Y) + 0.5
	if !r.box.has(x, y) || (!r.clip.empty() && !r.clip.has(x, y)) {
		return
	}
	if d.mesh != nil {
		var covered bool
		x, y, covered = d.mesh.sourceAt(x, y)
		if !covered {
			return
		}
	}
	// The source of a shape is only its stencil.
	if !d.isShape && depth < maxDepth && h.work < maxViewWork {
		for _, each := range frame.linksOf(r) {
			// The vertices are in terms of the first source.
			texel := pixelAt(x+each.region.x0-r.region.x0, y+each.region.y0-r.region.y0)
			h.addImage(each.source, texel, each.since, number, depth+1)
		}
	}
	hit := Hit{Drawn: frame.drawn(int(number)), Depth: depth, At: at, Callers: d.callers}
	if pixel, ok := h.trace.colors[Probe{Number: int(number), At: at}]; ok {
		hit.Color = &pixel
	}
	h.hits = append(h.hits, hit)
}

func (b box) has(x, y float32) bool { return b.x0 <= x && x < b.x1 && b.y0 <= y && y < b.y1 }

func pixelAt(x, y float32) image.Point {
	return image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
}

// sourceAt returns the point of the first source that the last triangle over a point of the target reads there.
func (d *Draw) sourceAt(x, y float32) (sourceX, sourceY float32, covered bool) {
	// slack keeps rounding from losing a point on the edge between two triangles.
	const slack = 1e-5
	for triangle := d.triangleCount() - 1; triangle >= 0; triangle-- {
		a := d.vertexAt(3 * triangle)
		b := d.vertexAt(3*triangle + 1)
		c := d.vertexAt(3*triangle + 2)
		fromWeights := Affine{
			A: b[dstX] - a[dstX],
			B: c[dstX] - a[dstX],
			C: b[dstY] - a[dstY],
			D: c[dstY] - a[dstY],
			X: a[dstX],
			Y: a[dstY],
		}
		u, v := fromWeights.origin(x, y)
		if u >= -slack && v >= -slack && u+v <= 1+slack {
			sourceX = a[srcX] + u*(b[srcX]-a[srcX]) + v*(c[srcX]-a[srcX])
			sourceY = a[srcY] + u*(b[srcY]-a[srcY]) + v*(c[srcY]-a[srcY])
			return sourceX, sourceY, true
		}
	}
	return 0, 0, false
}
