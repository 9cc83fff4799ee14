package film

import (
	"errors"
	"image"
	"image/draw"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// A contact sheet has about sheetFrames, of at most sheetSize, unless told otherwise.
const (
	sheetFrames = 16
	sheetSize   = 320
)

// Output is a file to make of frames. Its extension is its format.
type Output struct {
	Path string
	picture.Framing
}

func (o Output) format() string { return strings.ToLower(filepath.Ext(o.Path)) }

// Every returns how many ticks apart the frames of a span are by default.
func (o Output) Every(ticks int64) int64 {
	switch o.format() {
	case ".gif":
		return 2 // Browsers show no more than 50 frames a second.
	case ".png":
		return max(1, (ticks+sheetFrames-1)/sheetFrames)
	}
	return 1
}

// Check fails if the format needs a program that is not there.
func (o Output) Check() error {
	if o.format() != ".mp4" {
		return nil
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return errors.New("an MP4 needs ffmpeg, which is not on the game's PATH; install it, or write a .gif")
	}
	return nil
}

// SaveLatest is Save for the frames of a buffer that p asks for.
func SaveLatest(frames []Frame, p rpc.Frames) (rpc.FilmResult, error) {
	o := Output{p.Output, picture.Framing{Region: p.Region.Bounds(), Scale: p.Scale, MaxSize: p.MaxSize}}
	if frames = Thin(frames, p.Last, 1); p.Every == 0 {
		p.Every = o.Every(frames[len(frames)-1].Tick - frames[0].Tick + 1)
	}
	return o.Save(Thin(frames, 0, p.Every))
}

// Save writes frames, of which there is at least one. Every error is an *rpc.Error.
func (o Output) Save(frames []Frame) (r rpc.FilmResult, err error) {
	if o.format() == ".png" && o.Scale == 0 && o.MaxSize == 0 {
		o.MaxSize = sheetSize
	}
	c := cut{frames: frames, framing: o.Framing}
	var data []byte
	if err = errors.Join(o.Check(), c.measure()); err == nil {
		data, err = map[string]func(cut) ([]byte, error){".gif": encodeGIF, ".mp4": encodeMP4, ".png": encodeSheet}[o.format()](c)
	}
	if err != nil {
		return r, rpc.AsError(err, rpc.KindRefused)
	}
	r = Describe(frames, len(data))
	if r.Path, err = filepath.Abs(o.Path); err == nil {
		err = disk.WriteAtomic(r.Path, data, 0o644)
	}
	if err != nil {
		return r, rpc.AsError(err, rpc.KindIO)
	}
	return r, nil
}

// Describe returns the result for some frames that take up size bytes.
func Describe(frames []Frame, size int) rpc.FilmResult {
	r := rpc.FilmResult{Frames: len(frames), Bytes: size}
	if len(frames) > 0 {
		r.From, r.To = frames[0].Tick, frames[len(frames)-1].Tick
	}
	return r
}

// cut is frames as they are to be shown.
type cut struct {
	frames  []Frame
	framing picture.Framing
	// size holds each of them, also if the screen's size changed on the way.
	size image.Point
}

func (c *cut) measure() error {
	for i, f := range c.frames {
		if i > 0 && f.size == c.frames[i-1].size {
			continue
		}
		p, _, err := c.framing.Apply(f.Picture())
		if err != nil {
			return err
		}
		c.size = image.Pt(max(c.size.X, p.Rect.Dx()), max(c.size.Y, p.Rect.Dy()))
	}
	return nil
}

// picture returns a frame over black.
func (c cut) picture(i int) *image.RGBA {
	p, _, _ := c.framing.Apply(c.frames[i].Picture()) // measure has tried its size.
	whole := image.NewRGBA(image.Rectangle{Max: c.size})
	draw.Draw(whole, p.Rect, p, image.Point{}, draw.Src)
	for at := 3; at < len(whole.Pix); at += 4 {
		whole.Pix[at] = 0xff
	}
	return whole
}

// end returns how long after the start a frame gives way. The last one lasts as
// long as the one before it.
func (c cut) end(i int) time.Duration {
	switch at := c.frames[i].At - c.frames[0].At; {
	case i+1 < len(c.frames):
		return c.frames[i+1].At - c.frames[0].At
	case i > 0:
		return at + c.frames[i].At - c.frames[i-1].At
	}
	return c.frames[0].Length
}
