// Package renderqueue puts rendering off until its result is looked at, and drops what
// is painted over before that.
//
// It sits below the engine's atlases, where a draw is final: what does reach the
// device is what would have anyway, in the same order for each texture, so the
// pixels are the same. One goroutine at a time may use a Queue.
package renderqueue

import "image"

// Sources is how many textures a draw can read.
const Sources = 4

// Draw is a request to draw some triangles.
type Draw struct {
	Dst    *Texture
	Srcs   [Sources]*Texture
	Shader *Shader
	// Clip is the part of Dst that the draw may change.
	Clip image.Rectangle
	// First and Count select from the indices that were set last.
	First, Count int
	Uniforms     []uint32
	// Style encodes the blend and the like. Only the Device interprets it.
	Style uint64
	// Replaces says that each pixel of the triangles is written, and does not depend on what was there.
	Replaces bool
}

// Device is where the work goes in the end. It may keep what Draw is given.
type Device interface {
	// Run calls work at a time and on a thread at which SetVertices, Draw and Write may be used.
	Run(work func() error) error
	SetVertices(vertices []float32, indices []uint32) error
	Draw(Draw) error
	Write(t *Texture, region image.Rectangle, pixels []byte) error
	// Free is for a Handle that will not be used again. It is called outside Run.
	Free(handle any)
}

// job is a Draw or, if it has no shader, a write of pixels to its Clip.
type job struct {
	Draw
	// buffer holds the job's vertices or pixels. It is nil once the job has finished.
	buffer *buffer
	// frame is the frame in which the job was queued.
	frame uint64
}

func (j *job) isWrite() bool { return j.Shader == nil }

// jobSize is about how many bytes a job holds besides its buffer.
const jobSize = 400

// Queue is the work that has been put off.
type Queue struct {
	device Device
	// stride is the number of floats in a vertex, of which the first two are its position.
	stride int

	// jobs is the work that is waiting, oldest first.
	jobs []job
	// current holds what SetVertices was last given in this frame, or is nil.
	current *buffer
	// spare has empty buffers for reuse.
	spare []*buffer
	// frame counts the frames that have queued work.
	frame uint64
	// pass counts the walks over jobs. It tells whether a Texture's notes are from the current walk.
	pass uint64

	// size is the memory that the jobs hold, and spareSize that of the spare buffers.
	size, spareSize int
	// The next sweep comes once size reaches sweepSize, or frame reaches sweepFrame.
	sweepSize  int
	sweepFrame uint64
}

// NewQueue returns an empty queue for vertices of stride floats.
func NewQueue(device Device, stride int) *Queue {
	return &Queue{device: device, stride: stride}
}

// SetVertices gives the vertices and indices for the draws that follow.
func (q *Queue) SetVertices(vertices []float32, indices []uint32) {
	q.dropCurrent()
	b := q.newBuffer()
	b.vertices = append(b.vertices, vertices...)
	b.indices = append(b.indices, indices...)
	q.size += b.size()
	q.current = b
}

// Draw queues triangles.
func (q *Queue) Draw(draw *Draw) {
	b := q.current
	b.refs++
	q.add(draw, b)
	start := len(b.uniforms)
	b.uniforms = append(b.uniforms, draw.Uniforms...)
	q.jobs[len(q.jobs)-1].Uniforms = b.uniforms[start:]
	q.size += wordSize * len(draw.Uniforms)
}

// Write queues new pixels for a region.
func (q *Queue) Write(t *Texture, region image.Rectangle, pixels []byte) {
	b := q.newBuffer()
	b.pixels = append(b.pixels, pixels...)
	q.size += b.size()
	q.add(&Draw{Dst: t, Clip: region}, b)
}

// add queues a job, which takes over one of the references to b.
func (q *Queue) add(draw *Draw, b *buffer) {
	draw.Dst.refs++
	for _, src := range draw.Srcs {
		if src != nil {
			src.refs++
		}
	}
	if draw.Shader != nil {
		draw.Shader.refs++
	}
	q.jobs = append(q.jobs, job{Draw: *draw, buffer: b, frame: q.frame})
	q.size += jobSize
}

// finish lets go of what a job held, once it has been run or dropped. The job stays in the queue until compact.
func (q *Queue) finish(j *job) {
	q.unref(&j.Dst.resource)
	for _, src := range j.Srcs {
		if src != nil {
			q.unref(&src.resource)
		}
	}
	if j.Shader != nil {
		q.unref(&j.Shader.resource)
	}
	q.size -= jobSize + wordSize*len(j.Uniforms)
	q.unrefBuffer(j.buffer)
	j.buffer = nil
}

// compact removes the jobs that have finished.
func (q *Queue) compact() {
	kept := 0
	for i := range q.jobs {
		if q.jobs[i].buffer != nil {
			q.jobs[kept] = q.jobs[i]
			kept++
		}
	}
	clear(q.jobs[kept:])
	q.jobs = q.jobs[:kept]
}
