// Package renderqueue puts rendering off until its result is looked at, and drops what
// is painted over before that.
//
// It sits below the engine's atlases, where a draw is final: what does reach the
// device is what would have anyway, in the same order for each pixel, so the
// pixels are the same. The latest work waits in memory. What is still needed after
// a few frames, as each frame builds on the last, moves to a file: the backlog.
// One goroutine at a time may use a Queue.
package renderqueue

import (
	"image"
	"slices"
	"sync/atomic"
)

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
	// Run calls work at a time and on a thread at which the four methods below Present may be used.
	Run(work func() error) error
	// Present is Run for work that ends with a frame's draws on the screen, and then shows the screen.
	// Metal shows only what has been drawn since the start of the same run.
	Present(work func() error) error
	SetVertices(vertices []float32, indices []uint32) error
	Draw(Draw) error
	Write(t *Texture, region image.Rectangle, pixels []byte) error
	Read(t *Texture, region image.Rectangle, pixels []byte) error
	// Free is for a Handle that will not be used again. It is called outside Run.
	Free(handle any)
}

// job is a Draw or, if it has no shader, a write to its Clip of the pixels that First and Count select.
type job struct {
	Draw
	// buffer holds the job's vertices or pixels. It is nil once the job has finished.
	buffer *buffer
	// frame is the frame in which the job was queued.
	frame uint64
	// extent is valid if measured is set.
	extent   extent
	measured bool
	// picked is set if the look under way needs the job.
	picked bool
}

func (j *job) isWrite() bool { return j.Shader == nil }

func (j *job) isFinished() bool { return j.buffer == nil }

// jobSize is about how many bytes a job holds besides its buffer.
const jobSize = 400

// Options say what a Queue works with.
type Options struct {
	Device Device
	// Stride is the number of floats in a vertex. The first two are its place on the
	// destination, and the next two its place in the first source.
	Stride int
	// Dir is the folder for the backlog's file.
	Dir string
	// InMemory keeps the backlog out of any file, for a game that has none.
	InMemory bool
	// Meter is told what the queue does.
	Meter *Meter
	// Forks, if set, goes up before each fork of the process.
	Forks *atomic.Int64
}

// Queue is the work that has been put off.
type Queue struct {
	device Device
	stride int
	meter  *Meter
	limits limits

	// jobs is the work that waits in memory, oldest first. All of it is newer than the backlog.
	jobs    []job
	backlog backlog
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
	// The next sweep comes once size reaches sweepSize.
	sweepSize int
}

// NewQueue returns an empty queue.
func NewQueue(options Options) *Queue {
	return &Queue{
		device:  options.Device,
		stride:  options.Stride,
		meter:   options.Meter,
		limits:  defaultLimits,
		backlog: backlog{dir: options.Dir, inMemory: options.InMemory, forks: options.Forks},
	}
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
	j := q.add(draw, b)
	start := len(b.uniforms)
	b.uniforms = append(b.uniforms, draw.Uniforms...)
	j.Uniforms = b.uniforms[start:]
	q.size += wordSize * len(draw.Uniforms)
}

// Write queues new RGBA pixels for a region.
func (q *Queue) Write(t *Texture, region image.Rectangle, pixels []byte) {
	count := len(pixels) / wordSize
	b := q.newBuffer()
	b.pixels = slices.Grow(b.pixels, count)[:count]
	copy(view[byte](b.pixels), pixels)
	q.size += b.size()
	q.add(&Draw{Dst: t, Clip: region, Count: count}, b)
}

// add queues a job, which takes over one of the references to b.
func (q *Queue) add(draw *Draw, b *buffer) *job {
	draw.Dst.refs++
	for _, src := range &draw.Srcs {
		if src != nil {
			src.refs++
		}
	}
	if draw.Shader != nil {
		draw.Shader.refs++
	}
	// The job is filled in place, as copying one would slow every draw. compact has left the place zero.
	q.jobs = slices.Grow(q.jobs, 1)[:len(q.jobs)+1]
	j := &q.jobs[len(q.jobs)-1]
	j.Draw = *draw
	j.buffer = b
	j.frame = q.frame
	q.size += jobSize
	return j
}

// finish lets go of what a job held, once it has been run or dropped. The job stays in its list until compact.
func (q *Queue) finish(j *job) {
	q.unrefTexture(j.Dst)
	for _, src := range &j.Srcs {
		if src != nil {
			q.unrefTexture(src)
		}
	}
	if j.Shader != nil {
		q.unrefShader(j.Shader)
	}
	q.evict(j)
}

// evict lets go of a job's memory, but not of its textures and its shader.
func (q *Queue) evict(j *job) {
	q.size -= jobSize + wordSize*len(j.Uniforms)
	q.unrefBuffer(j.buffer)
	j.buffer = nil
}

// compact removes the jobs that have finished.
func (q *Queue) compact() {
	kept := 0
	for i := range q.jobs {
		if q.jobs[i].isFinished() {
			continue
		}
		if kept != i {
			q.jobs[kept] = q.jobs[i]
		}
		kept++
	}
	clear(q.jobs[kept:])
	q.jobs = q.jobs[:kept]
}

// countFrames returns how many different frames the jobs that satisfy counts come from.
func countFrames(jobs []job, counts func(*job) bool) int {
	frames := 0
	var last *job
	for i := range jobs {
		j := &jobs[i]
		if !counts(j) {
			continue
		}
		if last == nil || last.frame != j.frame {
			frames++
		}
		last = j
	}
	return frames
}

func isWaiting(j *job) bool { return !j.isFinished() }

func isPicked(j *job) bool { return j.picked && !j.isFinished() }
