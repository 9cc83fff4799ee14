package renderqueue

import (
	"image"
	"math"
	"slices"
)

const (
	// maxCovered is how many rectangles a texture remembers in a sweep, and maxQuads
	// how far into one draw they are looked for. Beyond those, work is kept.
	maxCovered = 256
	maxQuads   = 64
)

// enter starts the texture's part in a pass, if it has had none.
func (t *Texture) enter(pass uint64) {
	if t.pass != pass {
		t.pass, t.covered, t.unread, t.needed, t.written = pass, t.covered[:0], t.released, false, false
	}
}

func (t *Texture) covers(r image.Rectangle) bool {
	for i := len(t.covered) - 1; i >= 0; i-- {
		if r.In(t.covered[i]) {
			return true
		}
	}
	return t.unread
}

func (t *Texture) cover(r image.Rectangle) {
	if len(t.covered) < maxCovered && !r.Empty() {
		t.covered = append(t.covered, r)
	}
}

// sweep goes from the last job to the first, and drops each whose pixels are all
// replaced before they are read. A job that stays is taken to read the whole of
// its sources, since a shader can.
func (q *Queue) sweep() {
	q.pass++
	for i := len(q.jobs) - 1; i >= 0; i-- {
		j := &q.jobs[i]
		dst := j.Dst
		dst.enter(q.pass)
		if dst.covers(j.Clip) || j.Shader != nil && len(dst.covered) > 0 && dst.covers(q.reach(j)) {
			q.finish(j)
			continue
		}
		if j.Shader == nil {
			dst.cover(j.Clip)
		} else if j.Replaces {
			for at := 0; at+6 <= min(j.Count, 6*maxQuads); at += 6 {
				dst.cover(q.quad(j, at).Intersect(j.Clip))
			}
		}
		for _, src := range j.Srcs {
			if src != nil {
				src.enter(q.pass)
				src.covered, src.unread = src.covered[:0], false
			}
		}
	}
	q.compact()
}

type position struct{ x, y float32 }

func (q *Queue) position(j *job, n int) position {
	v := j.data.vertices[int(j.data.indices[j.First+n])*q.stride:]
	return position{v[0], v[1]}
}

// farOff is beyond any texture, and as far as a rasteriser is trusted to be exact.
const farOff = 1 << 15

func (p position) near() bool { return p.x > -farOff && p.x < farOff && p.y > -farOff && p.y < farOff }

// reach returns a rectangle outside which a draw changes nothing.
func (q *Queue) reach(j *job) image.Rectangle {
	low, high := position{farOff, farOff}, position{-farOff, -farOff}
	for n := range j.Count {
		if int(j.data.indices[j.First+n]) >= len(j.data.vertices)/q.stride {
			return j.Clip
		}
		p := q.position(j, n)
		if !p.near() {
			return j.Clip
		}
		low, high = position{min(low.x, p.x), min(low.y, p.y)}, position{max(high.x, p.x), max(high.y, p.y)}
	}
	return image.Rectangle{low.round(math.Floor), high.round(math.Ceil)}.Intersect(j.Clip)
}

func (p position) round(to func(float64) float64) image.Point {
	return image.Pt(int(to(float64(p.x))), int(to(float64(p.y))))
}

// quad returns the whole pixels within two triangles of a draw, if those are an
// upright rectangle as the engine makes them.
func (q *Queue) quad(j *job, at int) image.Rectangle {
	indices := j.data.indices[j.First+at:][:6]
	if indices[3] != indices[1] || indices[4] != indices[2] || int(slices.Max(indices)) >= len(j.data.vertices)/q.stride {
		return image.Rectangle{}
	}
	a, b, c, d := q.position(j, at), q.position(j, at+1), q.position(j, at+2), q.position(j, at+5)
	if b != (position{d.x, a.y}) || c != (position{a.x, d.y}) || !a.near() || !d.near() {
		return image.Rectangle{}
	}
	return image.Rectangle{
		position{min(a.x, d.x), min(a.y, d.y)}.round(math.Ceil),
		position{max(a.x, d.x), max(a.y, d.y)}.round(math.Floor),
	}
}
