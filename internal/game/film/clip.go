package film

import (
	"image"
	"image/draw"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
)

// clip is frames as they are to be shown. It has at least one.
type clip struct {
	frames  []Frame
	framing picture.Framing
	// size is large enough for every frame, even if the screen's size changed on the way.
	size image.Point
}

// newClip fails if the framing does not suit some frame.
func newClip(frames []Frame, framing picture.Framing) (clip, error) {
	var size image.Point
	for i, f := range frames {
		if i > 0 && f.size == frames[i-1].size {
			continue
		}
		framed, _, err := framing.Apply(f.Picture())
		if err != nil {
			return clip{}, err
		}
		size.X = max(size.X, framed.Rect.Dx())
		size.Y = max(size.Y, framed.Rect.Dy())
	}
	return clip{frames: frames, framing: framing, size: size}, nil
}

// picture returns frame i over black, at the clip's size.
func (c clip) picture(i int) *image.RGBA {
	framed, _, _ := c.framing.Apply(c.frames[i].Picture()) // newClip has tried the framing on a frame of this size.
	whole := image.NewRGBA(image.Rectangle{Max: c.size})
	draw.Draw(whole, framed.Rect, framed, image.Point{}, draw.Src)
	// The colours are premultiplied, so making them opaque puts them over black.
	for alpha := 3; alpha < len(whole.Pix); alpha += 4 {
		whole.Pix[alpha] = 0xff
	}
	return whole
}

// start returns how long after the clip's start frame i appears.
func (c clip) start(i int) time.Duration { return c.frames[i].At - c.frames[0].At }

// end returns how long after the clip's start frame i gives way. The last frame lasts as
// long as the one before it, or for one tick if it is the only one.
func (c clip) end(i int) time.Duration {
	switch {
	case i+1 < len(c.frames):
		return c.start(i + 1)
	case i > 0:
		previousLength := c.start(i) - c.start(i-1)
		return c.start(i) + previousLength
	}
	return c.frames[0].Length
}
