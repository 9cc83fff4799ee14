package renderqueue

import (
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// Stats is what a queue has done so far, and what it holds.
type Stats struct {
	// Rendering is the time that has gone into rendering and reading pixels.
	Rendering time.Duration
	// Reads counts the reads of pixels.
	Reads int64
	// TextureBytes is the size of the textures that the engine has, and RenderedBytes that
	// of the textures which a look has needed, and so exist on the device.
	TextureBytes, RenderedBytes int64
	// WaitingFrames and WaitingBytes are the work that has been put off, as of the last sweep.
	WaitingFrames, WaitingBytes int64
	// FramesDone and FramesToDo are how far a long piece of rendering is. Both are 0 if none is under way.
	FramesDone, FramesToDo int64
	// LastProgress is when such rendering last got further, as a [realtime.Elapsed], or 0.
	LastProgress time.Duration
}

// Meter keeps a queue's Stats, which any goroutine may read. The zero value is ready for use.
type Meter struct {
	// OnWork, if set, is called with true as rendering or a read of pixels begins, and with false as it ends.
	OnWork func(begins bool)

	rendering, reads            atomic.Int64
	textureBytes, renderedBytes atomic.Int64
	waitingFrames, waitingBytes atomic.Int64
	framesDone, framesToDo      atomic.Int64
	lastProgress                atomic.Int64
}

// Stats returns the figures as they are now.
func (m *Meter) Stats() Stats {
	return Stats{
		Rendering:     time.Duration(m.rendering.Load()),
		Reads:         m.reads.Load(),
		TextureBytes:  m.textureBytes.Load(),
		RenderedBytes: m.renderedBytes.Load(),
		WaitingFrames: m.waitingFrames.Load(),
		WaitingBytes:  m.waitingBytes.Load(),
		FramesDone:    m.framesDone.Load(),
		FramesToDo:    m.framesToDo.Load(),
		LastProgress:  time.Duration(m.lastProgress.Load()),
	}
}

// Time runs work, and counts that as rendering. It is for rendering that goes through no queue.
func (m *Meter) Time(work func()) {
	defer m.end(m.begin())
	work()
}

// begin returns the time at which a piece of rendering begins, to be given to end.
func (m *Meter) begin() time.Duration {
	if m.OnWork != nil {
		m.OnWork(true)
	}
	return realtime.Elapsed()
}

func (m *Meter) end(start time.Duration) {
	m.rendering.Add(int64(realtime.Elapsed() - start))
	if m.OnWork != nil {
		m.OnWork(false)
	}
}

func (m *Meter) noteProgress() { m.lastProgress.Store(int64(realtime.Elapsed())) }

func (m *Meter) setFrames(done, toDo int) {
	m.framesDone.Store(int64(done))
	m.framesToDo.Store(int64(toDo))
}
