package renderqueue

import "image"

// Look says how pixels are to be read, and is told how that went. The zero value reads them exactly.
type Look struct {
	// Quick renders only the latest frames of an image that builds on many.
	Quick bool
	// GivenUp, if set, reports whether nobody waits for the pixels any more.
	GivenUp func() bool

	// Skipped is how many frames Quick has left out.
	Skipped int
	// Unfinished is set if the look was given up. The pixels are then of no use, but a later
	// look goes on from where this one stopped.
	Unfinished bool
}

// Read does the work that a region of a texture depends on, and copies out its RGBA pixels.
func (q *Queue) Read(t *Texture, region image.Rectangle, pixels []byte, look *Look) error {
	q.meter.reads.Add(1)
	if look.Quick {
		return q.readQuickly(t, region, pixels, look)
	}
	if err := q.settle(t, region, look); err != nil {
		return err
	}
	return q.read(t, region, pixels)
}

// Present does the work that the screen depends on, and no other, and shows it. It is called in the
// frame that has drawn on the screen, before EndFrame.
func (q *Queue) Present(screen *Texture) error { return q.settle(screen, everywhere, &Look{}) }

func (q *Queue) settle(t *Texture, region image.Rectangle, look *Look) error {
	if t.refs == 0 {
		return nil
	}
	q.startLook(t, region)
	exact := runner{q: q, look: look}
	return exact.run(neededJobs{q})
}

// startLook starts a pass in which a region of a texture is needed.
func (q *Queue) startLook(t *Texture, region image.Rectangle) {
	q.pass++
	t.enter(q.pass)
	t.needed.add(region)
}

func (q *Queue) read(t *Texture, region image.Rectangle, pixels []byte) error {
	defer q.meter.end(q.meter.begin())
	q.noteOnDevice(t)
	return q.device.Run(func() error { return q.device.Read(t, region, pixels) })
}
