// Package film keeps frames, and saves them as a GIF, an MP4 or a contact sheet.
package film

import (
	"bytes"
	"compress/flate"
	"image"
	"io"
	"slices"
	"time"
)

// frameOverhead is about how many bytes a frame takes besides its pixels.
const frameOverhead = 96

// Frame is what a tick drew.
type Frame struct {
	Tick int64
	// At is the game time at which the frame was drawn, and Length that of one tick.
	At, Length time.Duration

	size image.Point
	// compressed is the frame's pixels. Frames in a row that look the same share one slice.
	compressed []byte
}

// Picture returns the frame's pixels.
func (f Frame) Picture() *image.RGBA {
	p := image.NewRGBA(image.Rectangle{Max: f.size})
	pixels := flate.NewReader(bytes.NewReader(f.compressed))
	_, _ = io.ReadFull(pixels, p.Pix) // Reel.Add wrote the data, so it is valid.
	return p
}

// Same reports whether two frames are of one stretch in which the picture stood still.
func (f Frame) Same(other Frame) bool { return &f.compressed[0] == &other.compressed[0] }

// Reel has the latest frames that fit a budget, and always the last one. One
// goroutine at a time may use it.
type Reel struct {
	// budget is how many bytes the frames may take up, and size how many they do.
	budget, size int
	frames       []Frame
	dropped      bool

	// last is the picture of the last frame.
	last *image.RGBA
	// compressor and buffer are reused for every frame.
	compressor *flate.Writer
	buffer     bytes.Buffer
}

// NewReel returns an empty reel that may take up budget bytes.
func NewReel(budget int) *Reel {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	return &Reel{budget: budget, compressor: compressor}
}

// Add puts a frame at the end. f gives its tick and time. The reel keeps p, so the caller must not change it.
func (r *Reel) Add(f Frame, p *image.RGBA) {
	f.size = p.Rect.Size()
	unchanged := r.last != nil && r.last.Rect == p.Rect && bytes.Equal(r.last.Pix, p.Pix)
	if unchanged {
		f.compressed = r.frames[len(r.frames)-1].compressed
	} else {
		f.compressed = r.compress(p.Pix)
		r.size += len(f.compressed)
	}
	r.frames = append(r.frames, f)
	r.size += frameOverhead
	r.last = p
	for r.size > r.budget && len(r.frames) > 1 {
		r.dropOldest()
	}
}

func (r *Reel) compress(pixels []byte) []byte {
	r.buffer.Reset()
	r.compressor.Reset(&r.buffer)
	// Writing to memory cannot fail.
	_, _ = r.compressor.Write(pixels)
	_ = r.compressor.Close()
	return bytes.Clone(r.buffer.Bytes())
}

// dropOldest removes the first frame. The reel must have another.
func (r *Reel) dropOldest() {
	r.size -= frameOverhead
	if !r.frames[0].Same(r.frames[1]) {
		r.size -= len(r.frames[0].compressed)
	}
	r.frames[0] = Frame{} // This lets its pixels be garbage collected.
	r.frames = r.frames[1:]
	r.dropped = true
}

// Frames returns the frames, oldest first. Any goroutine may then use them.
func (r *Reel) Frames() []Frame { return slices.Clone(r.frames) }

// Size returns the bytes that the frames take up.
func (r *Reel) Size() int { return r.size }

// Dropped reports whether any frame has had to make room.
func (r *Reel) Dropped() bool { return r.dropped }

// Thin returns frames that are at least every ticks apart. It counts from the end, so the final frame stays.
// Unless last is 0, it takes frames only from that many ticks at the end.
func Thin(frames []Frame, last, every int64) []Frame {
	var kept []Frame
	for i := len(frames) - 1; i >= 0; i-- {
		age := frames[len(frames)-1].Tick - frames[i].Tick
		if last != 0 && age >= last {
			break
		}
		if kept == nil || kept[len(kept)-1].Tick-frames[i].Tick >= every {
			kept = append(kept, frames[i])
		}
	}
	slices.Reverse(kept)
	return kept
}
