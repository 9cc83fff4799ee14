package renderqueue

import "image"

const (
	// maxCovered is how many rectangles a texture remembers in a sweep, and maxQuads
	// how far into one draw they are looked for. Beyond those, work is kept.
	maxCovered = 256
	maxQuads   = 64
)

// sweep goes from the newest of some jobs to the oldest, and drops each whose pixels are
// all replaced before they are read. It goes on with the notes of the current pass.
func (q *Queue) sweep(jobs []job) {
	for i := len(jobs) - 1; i >= 0; i-- {
		j := &jobs[i]
		if j.isFinished() {
			continue
		}
		j.Dst.enter(q.pass)
		if q.isPaintedOver(j) {
			q.finish(j)
			continue
		}
		q.noteCovered(j)
		for _, src := range &j.Srcs {
			if src == nil {
				continue
			}
			src.enter(q.pass)
			if src.hasHiddenParts() {
				src.noteRead(q.readsOf(j))
			}
		}
	}
}

// isPaintedOver reports whether nothing can see what a job changes.
func (q *Queue) isPaintedOver(j *job) bool {
	if !j.Dst.hasHiddenParts() {
		return false
	}
	if j.Dst.hides(j.Clip) {
		return true
	}
	// The triangles may take up less than the clip.
	return !j.isWrite() && j.Dst.hides(q.extentOf(j).writes)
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

// hasHiddenParts reports whether hides can be true of any rectangle.
func (t *Texture) hasHiddenParts() bool { return t.released || len(t.covered) > 0 }

// hides reports whether r is replaced, or the texture thrown away, before anything reads it.
func (t *Texture) hides(r image.Rectangle) bool {
	for i := len(t.covered) - 1; i >= 0; i-- {
		if r.In(t.covered[i]) {
			return true
		}
	}
	return t.released && !t.read.overlaps(r)
}

func (t *Texture) cover(r image.Rectangle) {
	if len(t.covered) < maxCovered && !r.Empty() {
		t.covered = append(t.covered, r)
	}
}

// noteRead notes that a job reads a part of the texture, so that the earlier work on that can be seen.
func (t *Texture) noteRead(r image.Rectangle) {
	kept := t.covered[:0]
	for _, covered := range t.covered {
		if !covered.Overlaps(r) {
			kept = append(kept, covered)
		}
	}
	t.covered = kept
	if t.released {
		t.read.add(r)
	}
}
