package renderqueue

import "image"

// resource is a texture or a shader. It lives until the engine has released it and no job refers to it.
type resource struct {
	// Handle is the Device's own object. The queue only passes it to Free.
	Handle any
	// refs counts the references from jobs, also from those in the backlog.
	refs     int
	released bool
	// slot is the resource's number, from 1 on, in the segment that is being encoded or summarized.
	// At other times it is 0.
	slot uint32
}

func (r *resource) isUnused() bool { return r.refs == 0 && r.released }

// Shader stands for one of the engine's shaders.
type Shader struct {
	resource
	// ReadsAtVertices is set if the shader is known to read its source only where the triangles lie in it.
	ReadsAtVertices bool
}

// Texture stands for one of the engine's textures.
type Texture struct {
	resource
	Width, Height int
	// Screen is set for the window's own texture.
	Screen bool
	// onDevice is set once the device has been given the texture.
	onDevice bool

	// pass is the walk over the jobs in which the fields below were noted. A walk goes
	// from the newest job to the oldest, so they describe the jobs after the one at hand.
	pass uint64
	// covered has rectangles that later jobs replace before any job reads them.
	covered []image.Rectangle
	// read is what later jobs read of a texture that has been released. The rest is as good as covered.
	read region
	// needed is what is wanted of the contents, by a look or by a job that is picked.
	needed region
	// written is what the jobs that are picked change.
	written region
}

func (t *Texture) bytes() int64 { return wordSize * int64(t.Width) * int64(t.Height) }

// enter clears the texture's notes if they are from an earlier pass.
func (t *Texture) enter(pass uint64) {
	if t.pass == pass {
		return
	}
	t.pass = pass
	t.covered = t.covered[:0]
	t.read = t.read[:0]
	t.needed = t.needed[:0]
	t.written = t.written[:0]
}

// NewTexture returns a transparent texture. It takes no memory on the device until a look needs it.
func (q *Queue) NewTexture(width, height int) *Texture {
	t := &Texture{Width: width, Height: height}
	q.meter.textureBytes.Add(t.bytes())
	return t
}

// ReleaseTexture says that the engine is done with a texture.
func (q *Queue) ReleaseTexture(t *Texture) {
	q.meter.textureBytes.Add(-t.bytes())
	t.released = true
	q.freeTextureIfUnused(t)
}

// ReleaseShader says that the engine is done with a shader.
func (q *Queue) ReleaseShader(s *Shader) {
	s.released = true
	q.freeShaderIfUnused(s)
}

func (q *Queue) unrefTexture(t *Texture) {
	t.refs--
	q.freeTextureIfUnused(t)
}

func (q *Queue) freeTextureIfUnused(t *Texture) {
	if !t.isUnused() || !t.onDevice {
		return
	}
	q.meter.renderedBytes.Add(-t.bytes())
	q.device.Free(t.Handle)
}

func (q *Queue) unrefShader(s *Shader) {
	s.refs--
	q.freeShaderIfUnused(s)
}

func (q *Queue) freeShaderIfUnused(s *Shader) {
	if s.isUnused() {
		q.device.Free(s.Handle)
	}
}

// noteOnDevice is for a texture that is about to be given to the device.
func (q *Queue) noteOnDevice(t *Texture) {
	if t != nil && !t.onDevice {
		t.onDevice = true
		q.meter.renderedBytes.Add(t.bytes())
	}
}
