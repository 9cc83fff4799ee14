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

// frameSize is about what a frame takes besides its pixels.
const frameSize = 96

// Frame is what a tick drew.
type Frame struct {
	Tick int64
	// At is the game time at which it was drawn, and Length that of one tick.
	At, Length time.Duration

	size   image.Point
	packed []byte // Frames in a row that look the same share it.
}

// Picture returns the frame's pixels.
func (f Frame) Picture() *image.RGBA {
	p := image.NewRGBA(image.Rectangle{Max: f.size})
	_, _ = io.ReadFull(flate.NewReader(bytes.NewReader(f.packed)), p.Pix) // Add wrote it.
	return p
}

// Same reports whether two frames are of one stretch in which the picture stood still.
func (f Frame) Same(other Frame) bool { return &f.packed[0] == &other.packed[0] }

// Reel has the latest frames that fit a budget, and always the last one. One
// goroutine at a time may use it.
type Reel struct {
	budget, size int
	frames       []Frame
	dropped      bool

	last   *image.RGBA
	packer *flate.Writer
	buffer bytes.Buffer
}

// NewReel returns an empty reel that may take up budget bytes.
func NewReel(budget int) *Reel {
	packer, _ := flate.NewWriter(nil, flate.BestSpeed) // The level is valid.
	return &Reel{budget: budget, packer: packer}
}

// Add puts a picture, which the reel keeps, at the end. f has its time.
func (r *Reel) Add(f Frame, p *image.RGBA) {
	if f.size = p.Rect.Size(); r.last != nil && r.last.Rect == p.Rect && bytes.Equal(r.last.Pix, p.Pix) {
		f.packed = r.frames[len(r.frames)-1].packed
	} else {
		r.buffer.Reset()
		r.packer.Reset(&r.buffer)
		_, _ = r.packer.Write(p.Pix) // It goes to memory.
		_ = r.packer.Close()
		f.packed = bytes.Clone(r.buffer.Bytes())
		r.size += len(f.packed)
	}
	r.frames, r.last, r.size = append(r.frames, f), p, r.size+frameSize
	for ; r.size > r.budget && len(r.frames) > 1; r.frames = r.frames[1:] {
		if r.size -= frameSize; !r.frames[0].Same(r.frames[1]) {
			r.size -= len(r.frames[0].packed)
		}
		r.frames[0], r.dropped = Frame{}, true
	}
}

// Frames returns the frames, oldest first. Any goroutine may then use them.
func (r *Reel) Frames() []Frame { return slices.Clone(r.frames) }

// Size returns the bytes that the frames take up.
func (r *Reel) Size() int { return r.size }

// Dropped reports whether any frame has had to make room.
func (r *Reel) Dropped() bool { return r.dropped }

// Thin returns those of the last ticks' frames, or with 0 of all, that are at
// least every ticks apart. It counts from the end, so the last one stays.
func Thin(frames []Frame, last, every int64) (kept []Frame) {
	for i := len(frames) - 1; i >= 0 && (last == 0 || frames[len(frames)-1].Tick-frames[i].Tick < last); i-- {
		if kept == nil || kept[len(kept)-1].Tick-frames[i].Tick >= every {
			kept = append(kept, frames[i])
		}
	}
	slices.Reverse(kept)
	return kept
}
