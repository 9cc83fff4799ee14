package renderqueue

import (
	"image"
	"math"
	"slices"
)

const (
	// indicesPerQuad is the number of indices in the two triangles of a rectangle.
	indicesPerQuad = 6
	// maxCoordinate is beyond any texture, and as far as a rasteriser is trusted to be exact.
	maxCoordinate = 1 << 15
)

// position is where a vertex is on its destination.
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

// hasVertex reports whether an index names one of the vertices in b.
func (q *Queue) hasVertex(b *buffer, index uint32) bool {
	return int(index) < len(b.vertices)/q.stride
}

func (q *Queue) position(b *buffer, index uint32) position {
	vertex := b.vertices[int(index)*q.stride:]
	return position{x: vertex[0], y: vertex[1]}
}

// bounds returns a rectangle outside which a draw changes nothing.
func (q *Queue) bounds(j *job) image.Rectangle {
	low := position{x: maxCoordinate, y: maxCoordinate}
	high := position{x: -maxCoordinate, y: -maxCoordinate}
	for n := range j.Count {
		index := j.buffer.indices[j.First+n]
		if !q.hasVertex(j.buffer, index) {
			return j.Clip
		}
		p := q.position(j.buffer, index)
		if !p.inRange() {
			return j.Clip
		}
		low = low.min(p)
		high = high.max(p)
	}
	return image.Rectangle{Min: low.floor(), Max: high.ceil()}.Intersect(j.Clip)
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
	if !sharesDiagonal || !q.hasVertex(j.buffer, slices.Max(indices)) {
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
