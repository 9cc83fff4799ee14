package renderqueue

import "image"

// QuickFrames is how many of an image's latest frames a quick look renders.
const QuickFrames = 60

// readQuickly renders on copies of the textures, so that an exact look is still possible afterwards.
func (q *Queue) readQuickly(t *Texture, region image.Rectangle, pixels []byte, look *Look) error {
	scratch := &copies{q: q, of: map[*Texture]*Texture{}}
	defer scratch.release()

	q.pass++
	first := firstFrames{}
	if _, err := q.plan(first); err != nil {
		return err
	}
	q.startLook(t, region)
	latest := &latestJobs{q: q, first: first, frames: map[target]frameCount{}}
	quick := runner{q: q, look: look, copies: scratch}
	if err := quick.run(latest); err != nil {
		return err
	}
	look.Skipped = latest.skipped.count
	return q.read(scratch.current(t), region, pixels)
}

// target is an image, as far as the queue can tell one from another.
type target struct {
	// texture is nil for one that has been released. Those of one size count as one image,
	// since a game may pass its picture on to a new image in every frame.
	texture *Texture
	clip    image.Rectangle
}

func targetOf(j *job) target {
	if j.Dst.released {
		return target{clip: j.Clip}
	}
	return target{texture: j.Dst, clip: j.Clip}
}

// firstFrames picks nothing, but notes the oldest frame that waits for each image.
type firstFrames map[target]uint64

func (f firstFrames) picks(j *job) bool {
	f[targetOf(j)] = j.frame
	return false
}

func (firstFrames) mayPickFrom(*use) bool { return true }

// latestJobs picks what the needed parts of the textures depend on. But of the frames in which
// an image was drawn on, it takes only the last QuickFrames, and the first, which often has its background.
type latestJobs struct {
	q       *Queue
	first   firstFrames
	frames  map[target]frameCount
	skipped frameCount
}

// frameCount counts frames, which it is shown in order.
type frameCount struct {
	count int
	last  uint64
}

func (c *frameCount) add(frame uint64) {
	if c.count == 0 || c.last != frame {
		c.count++
		c.last = frame
	}
}

func (p *latestJobs) picks(j *job) bool {
	if !j.Dst.needed.overlaps(j.Clip) {
		return false
	}
	drawnOn := targetOf(j)
	frames := p.frames[drawnOn]
	frames.add(j.frame)
	p.frames[drawnOn] = frames
	if frames.count > QuickFrames && j.frame != p.first[drawnOn] {
		p.skipped.add(j.frame)
		return false
	}
	p.q.noteNeeds(j)
	return true
}

func (*latestJobs) mayPickFrom(u *use) bool { return u.texture.needed.overlapsRegion(u.writes) }

// copies has a copy of each texture that a quick look has drawn on.
type copies struct {
	q  *Queue
	of map[*Texture]*Texture
}

// current returns the texture that has t's latest contents.
func (c *copies) current(t *Texture) *Texture {
	if copied, ok := c.of[t]; ok {
		return copied
	}
	return t
}

// redirect has a draw work on the copies. It must be called inside the device's Run.
func (c *copies) redirect(draw *Draw) error {
	if c.of[draw.Dst] == nil {
		if err := c.add(draw.Dst); err != nil {
			return err
		}
	}
	draw.Dst = c.of[draw.Dst]
	for i, src := range draw.Srcs {
		draw.Srcs[i] = c.current(src)
	}
	return nil
}

func (c *copies) add(original *Texture) error {
	copied := c.q.NewTexture(original.Width, original.Height)
	c.of[original] = copied
	if !original.onDevice {
		return nil
	}
	whole := image.Rect(0, 0, original.Width, original.Height)
	pixels := make([]byte, original.bytes())
	if err := c.q.device.Read(original, whole, pixels); err != nil {
		return err
	}
	c.q.noteOnDevice(copied)
	return c.q.device.Write(copied, whole, pixels)
}

func (c *copies) release() {
	for _, copied := range c.of {
		c.q.ReleaseTexture(copied)
	}
}
