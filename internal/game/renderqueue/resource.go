package renderqueue

import "image"

// resource is a texture or a shader. It lives until the engine has released it and no job refers to it.
type resource struct {
	// Handle is the Device's own object. The queue only passes it to Free.
	Handle any
	// refs counts the references from jobs.
	refs     int
	released bool
}

// Shader stands for one of the engine's shaders.
type Shader struct{ resource }

// Texture stands for one of the engine's textures.
type Texture struct {
	resource
	Width, Height int
	// Screen is set for the window's own texture.
	Screen bool

	// pass is the walk over the jobs in which the fields below were noted. A walk goes
	// from the newest job to the oldest, so they describe the jobs after the one at hand.
	pass uint64
	// covered has rectangles that later jobs replace before any job reads them.
	covered []image.Rectangle
	// unread is set if the texture has been released and no later job reads it, which is as good as covering it all.
	unread bool
	// needed is set if the texture's contents are wanted, by the caller of Settle or by a job that is to run.
	needed bool
	// written is set if a job that is to run changes the texture.
	written bool
}

// enter clears the texture's notes if they are from an earlier pass.
func (t *Texture) enter(pass uint64) {
	if t.pass == pass {
		return
	}
	t.pass = pass
	t.covered = t.covered[:0]
	t.unread = t.released
	t.needed = false
	t.written = false
}

// ReleaseTexture says that the engine is done with a texture.
func (q *Queue) ReleaseTexture(t *Texture) { q.release(&t.resource) }

// ReleaseShader says that the engine is done with a shader.
func (q *Queue) ReleaseShader(s *Shader) { q.release(&s.resource) }

func (q *Queue) release(r *resource) {
	r.released = true
	q.freeIfUnused(r)
}

func (q *Queue) unref(r *resource) {
	r.refs--
	q.freeIfUnused(r)
}

func (q *Queue) freeIfUnused(r *resource) {
	if r.refs == 0 && r.released {
		q.device.Free(r.Handle)
	}
}
