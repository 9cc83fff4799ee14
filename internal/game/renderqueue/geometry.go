package renderqueue

import (
	"image"
	"math"
)

const (
	// indicesPerQuad is the number of indices in the two triangles of a rectangle.
	indicesPerQuad = 6
	// maxCoordinate is beyond any texture, and as far as a rasteriser is trusted to be exact.
	maxCoordinate = 1 << 15
)

// everywhere is a rectangle that has all of any texture.
var everywhere = image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate)

// position is where a vertex is on a texture.
type position struct{ x, y float32 }

// inRange reports whether p is within maxCoordinate. A coordinate that is not a number is out of range.
func (p position) inRange() bool {
	return p.x > -maxCoordinate && p.x < maxCoordinate && p.y > -maxCoordinate && p.y < maxCoordinate
}

func (p position) min(other position) position {
	return position{x: min(p.x, other.x), y: min(p.y, other.y)}
}

func (p position) max(other position) position {
	return position{x: max(p.x, other.x), y: max(p.y, other.y)}
}

func (p position) floor() image.Point {
	return image.Pt(int(math.Floor(float64(p.x))), int(math.Floor(float64(p.y))))
}

func (p position) ceil() image.Point {
	return image.Pt(int(math.Ceil(float64(p.x))), int(math.Ceil(float64(p.y))))
}

// extent is where a draw's triangles lie.
type extent struct {
	// firstVertex and endVertex bound the vertices that the draw uses.
	firstVertex, endVertex int
	// writes is a rectangle outside which the draw changes nothing.
	writes image.Rectangle
	// places is a rectangle around the vertices' places in the first source.
	places image.Rectangle
}

// extentOf measures a draw. That is slow, so it is done only when it can help, and once.
func (q *Queue) extentOf(j *job) *extent {
	if j.measured {
		return &j.extent
	}
	j.measured = true
	j.extent = extent{}
	if j.Count == 0 {
		return &j.extent
	}
	// The engine has checked that each index names a vertex.
	indices := j.buffer.indices[j.First : j.First+j.Count]
	first, last := indices[0], indices[0]
	for _, index := range indices {
		first = min(first, index)
		last = max(last, index)
	}
	j.extent.firstVertex = int(first)
	j.extent.endVertex = int(last) + 1

	vertices := j.buffer.vertices[j.extent.firstVertex*q.stride : j.extent.endVertex*q.stride]
	j.extent.writes = boundsOf(vertices, q.stride).Intersect(j.Clip)
	j.extent.places = boundsOf(vertices[2:], q.stride)
	return &j.extent
}

// boundsOf returns a rectangle around the positions that start at every stride floats.
func boundsOf(floats []float32, stride int) image.Rectangle {
	low := position{x: floats[0], y: floats[1]}
	high := low
	for i := 0; i+1 < len(floats); i += stride {
		p := position{x: floats[i], y: floats[i+1]}
		// Most positions are within the bounds so far. One that is not a number never is.
		if p.x >= low.x && p.x <= high.x && p.y >= low.y && p.y <= high.y {
			continue
		}
		low = low.min(p)
		high = high.max(p)
	}
	if !low.inRange() || !high.inRange() {
		return everywhere
	}
	return image.Rectangle{Min: low.floor(), Max: high.ceil()}
}

// readsOf returns a rectangle outside which a draw reads nothing of its sources.
func (q *Queue) readsOf(j *job) image.Rectangle {
	if !j.Shader.ReadsAtVertices {
		return everywhere
	}
	// A linear filter reaches half a pixel further.
	return q.extentOf(j).places.Inset(-1)
}

func (q *Queue) position(b *buffer, index uint32) position {
	vertex := b.vertices[int(index)*q.stride:]
	return position{x: vertex[0], y: vertex[1]}
}

// quadInterior returns the whole pixels within the nth pair of a draw's triangles, if those are an upright
// rectangle as the engine makes them. Otherwise it returns an empty rectangle.
//
// The engine's triangles are abc and bcd, where a and d are opposite corners:
//
//	a b
//	c d
func (q *Queue) quadInterior(j *job, n int) image.Rectangle {
	start := j.First + n*indicesPerQuad
	indices := j.buffer.indices[start : start+indicesPerQuad]
	sharesDiagonal := indices[3] == indices[1] && indices[4] == indices[2]
	if !sharesDiagonal {
		return image.Rectangle{}
	}
	a := q.position(j.buffer, indices[0])
	b := q.position(j.buffer, indices[1])
	c := q.position(j.buffer, indices[2])
	d := q.position(j.buffer, indices[5])
	upright := b == position{x: d.x, y: a.y} && c == position{x: a.x, y: d.y}
	if !upright || !a.inRange() || !d.inRange() {
		return image.Rectangle{}
	}
	return image.Rectangle{Min: a.min(d).ceil(), Max: a.max(d).floor()}
}
