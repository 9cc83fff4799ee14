// Package renderqueue puts rendering off until its result is looked at, and drops what
// is painted over before that.
//
// It sits below the engine's atlases, where a draw is final: what does reach the
// device is what would have anyway, in the same order for each texture, so the
// pixels are the same. One goroutine at a time may use a Queue.
package renderqueue

import (
	"image"
	"slices"
)

// Sources is how many textures a draw can read.
const Sources = 4

// Texture is one of the engine's.
type Texture struct {
	resource
	Width, Height int
	// Screen is set for the window's own.
	Screen bool

	// These hold during the pass whose number is in pass.
	pass    uint64
	covered []image.Rectangle // What later work replaces before anything reads it.
	unread  bool              // The same for all of it, as it has been released.
	needed  bool              // Its contents are wanted.
	written bool              // Work that is about to run changes it.
}

// Shader is one of the engine's.
type Shader struct{ resource }

// resource lives until the engine has released it and no work refers to it.
type resource struct {
	// Handle is the Device's.
	Handle   any
	users    int
	released bool
}

// Draw is some triangles.
type Draw struct {
	Dst    *Texture
	Srcs   [Sources]*Texture
	Shader *Shader
	Clip   image.Rectangle
	// First and Count select from the indices that were set last.
	First, Count int
	Uniforms     []uint32
	// Style is the Device's: the blend and the like.
	Style uint64
	// Replaces says that each pixel of the triangles is written, and owes nothing
	// to what was there.
	Replaces bool
}

// Device is where the work goes in the end. It may keep what Draw is given.
type Device interface {
	// Run calls work at a time and on a thread that the methods below may be used.
	Run(work func() error) error
	SetVertices(vertices []float32, indices []uint32) error
	Draw(Draw) error
	Write(t *Texture, region image.Rectangle, pixels []byte) error
	// Free is for a Handle that will not be used again. It is called outside Run.
	Free(handle any)
}

// job is a Draw, or with no shader a write of pixels to its Clip.
type job struct {
	Draw
	data  *data
	frame uint64
}

// data is what jobs have borrowed from the engine, which reuses its buffers.
type data struct {
	vertices []float32
	indices  []uint32
	uniforms []uint32
	pixels   []byte
	users    int
}

func (d *data) size() int { return 4*(len(d.vertices)+len(d.indices)) + len(d.pixels) }

// Queue is the work that has been put off.
type Queue struct {
	device Device
	stride int // A vertex's floats, of which the first two are its position.

	jobs    []job
	current *data
	spare   []*data
	frame   uint64
	pass    uint64

	// size is the memory that the jobs hold, and spareSize what is kept for reuse.
	size, spareSize int
	// The next sweep comes once one of these is passed.
	sweepSize  int
	sweepFrame uint64
}

const (
	// maxSize and maxFrames bound the work that is still needed: its memory, and
	// the number of frames that it comes from, and so the wait when it is looked at.
	maxSize   = 64 << 20
	maxFrames = 64
	// jobSize is about what a job holds besides its data.
	jobSize = 400
	// slack is how much may pile up between sweeps, which is little enough to stay in a CPU's cache.
	slack    = 128 << 10
	maxSpare = 16 << 20
)

// NewQueue returns an empty queue for vertices of stride floats.
func NewQueue(device Device, stride int) *Queue { return &Queue{device: device, stride: stride} }

// SetVertices gives the vertices and indices for the draws that follow.
func (q *Queue) SetVertices(vertices []float32, indices []uint32) {
	q.dropCurrent()
	d := q.newData()
	d.vertices, d.indices = append(d.vertices, vertices...), append(d.indices, indices...)
	q.current, q.size = d, q.size+d.size()
}

// Draw queues triangles.
func (q *Queue) Draw(draw *Draw) {
	d := q.current
	d.users++
	q.add(draw, d)
	from := len(d.uniforms)
	d.uniforms = append(d.uniforms, draw.Uniforms...)
	q.jobs[len(q.jobs)-1].Uniforms = d.uniforms[from:]
	q.size += 4 * len(draw.Uniforms)
}

// Write queues new pixels for a region.
func (q *Queue) Write(t *Texture, region image.Rectangle, pixels []byte) {
	d := q.newData()
	d.pixels = append(d.pixels, pixels...)
	q.size += d.size()
	q.add(&Draw{Dst: t, Clip: region}, d)
}

func (q *Queue) add(draw *Draw, d *data) {
	draw.Dst.users++
	for _, src := range draw.Srcs {
		if src != nil {
			src.users++
		}
	}
	if draw.Shader != nil {
		draw.Shader.users++
	}
	q.jobs, q.size = append(q.jobs, job{*draw, d, q.frame}), q.size+jobSize
}

// ReleaseTexture says that the engine is done with a texture.
func (q *Queue) ReleaseTexture(t *Texture) { q.release(&t.resource) }

// ReleaseShader says that the engine is done with a shader.
func (q *Queue) ReleaseShader(s *Shader) { q.release(&s.resource) }

func (q *Queue) release(r *resource) {
	r.released = true
	r.users++
	q.unuse(r)
}

func (q *Queue) unuse(r *resource) {
	if r.users--; r.users == 0 && r.released {
		q.device.Free(r.Handle)
	}
}

// finish lets go of what a job that has been run or dropped held.
func (q *Queue) finish(j *job) {
	q.unuse(&j.Dst.resource)
	for _, src := range j.Srcs {
		if src != nil {
			q.unuse(&src.resource)
		}
	}
	if j.Shader != nil {
		q.unuse(&j.Shader.resource)
	}
	q.size -= jobSize + 4*len(j.Uniforms)
	q.unuseData(j.data)
	j.data = nil
}

// compact removes the jobs that have finished.
func (q *Queue) compact() {
	kept := 0
	for i := range q.jobs {
		if q.jobs[i].data != nil {
			q.jobs[kept] = q.jobs[i]
			kept++
		}
	}
	clear(q.jobs[kept:])
	q.jobs = q.jobs[:kept]
}

// newData returns empty data that has one user.
func (q *Queue) newData() *data {
	n := len(q.spare)
	if n == 0 {
		return &data{users: 1}
	}
	d := q.spare[n-1]
	q.spare, q.spareSize, d.users = slices.Delete(q.spare, n-1, n), q.spareSize-d.capacity(), 1
	return d
}

func (d *data) capacity() int {
	return jobSize + 4*(cap(d.vertices)+cap(d.indices)+cap(d.uniforms)) + cap(d.pixels)
}

func (q *Queue) unuseData(d *data) {
	if d.users--; d.users > 0 {
		return
	}
	q.size -= d.size()
	if q.spareSize+d.capacity() <= maxSpare {
		d.vertices, d.indices, d.uniforms, d.pixels = d.vertices[:0], d.indices[:0], d.uniforms[:0], d.pixels[:0]
		q.spare, q.spareSize = append(q.spare, d), q.spareSize+d.capacity()
	}
}

func (q *Queue) dropCurrent() {
	if q.current != nil {
		q.unuseData(q.current)
		q.current = nil
	}
}
