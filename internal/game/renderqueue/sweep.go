package renderqueue

import "image"

const (
	// maxCovered is how many rectangles a texture remembers in a sweep, and maxQuads
	// how far into one draw they are looked for. Beyond those, work is kept.
	maxCovered = 256
	maxQuads   = 64
)

// sweep goes from the newest job to the oldest, and drops each whose pixels are all
// replaced before they are read. A job that stays is taken to read the whole of
// its sources, since a shader can.
func (q *Queue) sweep() {
	q.pass++
	for i := len(q.jobs) - 1; i >= 0; i-- {
		j := &q.jobs[i]
		j.Dst.enter(q.pass)
		if q.isPaintedOver(j) {
			q.finish(j)
			continue
		}
		q.noteCovered(j)
		for _, src := range j.Srcs {
			if src != nil {
				src.enter(q.pass)
				src.noteRead()
			}
		}
	}
	q.compact()
}

// isPaintedOver reports whether nothing can see what a job changes.
func (q *Queue) isPaintedOver(j *job) bool {
	if j.Dst.covers(j.Clip) {
		return true
	}
	// The triangles may take up less than the clip. Measuring them is slow, so it is done only if it can help.
	if j.isWrite() || len(j.Dst.covered) == 0 {
		return false
	}
	return j.Dst.covers(q.bounds(j))
}

// noteCovered notes the rectangles of its destination that a job replaces entirely.
func (q *Queue) noteCovered(j *job) {
	if j.isWrite() {
		j.Dst.cover(j.Clip)
		return
	}
	if !j.Replaces {
		return
	}
	quads := min(j.Count/indicesPerQuad, maxQuads)
	for n := range quads {
		j.Dst.cover(q.quadInterior(j, n).Intersect(j.Clip))
	}
}

// covers reports whether r is replaced, or the texture thrown away, before anything reads it.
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

// noteRead notes that a job reads the texture, so that all of the earlier work on it can be seen.
func (t *Texture) noteRead() {
	t.covered = t.covered[:0]
	t.unread = false
}
