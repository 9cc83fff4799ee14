package film

import (
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// By default a contact sheet has about sheetFrames frames, each at most sheetSize pixels on a side.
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

// Every returns how many ticks apart the frames are by default, in a file that spans some ticks.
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
	if runtime.GOOS == "js" {
		return bridge.MP4.Refusal()
	}
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return errors.New("an MP4 needs ffmpeg, which is not on the game's PATH; install it, or write a .gif")
	}
	return nil
}

// SaveLatest saves the frames that p asks for, out of a reel's. There must be at least one.
// Every error is an *rpc.Error.
func SaveLatest(files hostfiles.Files, frames []Frame, p rpc.Frames) (rpc.FilmResult, error) {
	output := Output{
		Path:    p.Output,
		Framing: picture.Framing{Region: p.Region.Bounds(), Scale: p.Scale, MaxSize: p.MaxSize},
	}
	frames = Thin(frames, p.Last, 1)
	every := p.Every
	if every == 0 {
		span := frames[len(frames)-1].Tick - frames[0].Tick + 1
		every = output.Every(span)
	}
	return output.Save(files, Thin(frames, 0, every))
}

// Save writes frames, of which there must be at least one. Every error is an *rpc.Error.
func (o Output) Save(files hostfiles.Files, frames []Frame) (rpc.FilmResult, error) {
	data, err := o.encode(frames)
	if err != nil {
		return rpc.FilmResult{}, rpc.AsError(err, rpc.KindRefused)
	}
	result := Describe(frames, len(data))
	result.Path, err = files.Save(hostfiles.Film, o.Path, data)
	return result, err
}

func (o Output) encode(frames []Frame) ([]byte, error) {
	framing := o.Framing
	if o.format() == ".png" && framing.Scale == 0 && framing.MaxSize == 0 {
		framing.MaxSize = sheetSize
	}
	c, framingErr := newClip(frames, framing)
	if err := errors.Join(o.Check(), framingErr); err != nil {
		return nil, err
	}
	switch o.format() {
	case ".gif":
		return encodeGIF(c)
	case ".mp4":
		return encodeMP4(c)
	case ".png":
		return encodeSheet(c)
	}
	// The verbs refuse any other extension before they get here.
	return nil, fmt.Errorf("%s is not a .gif, an .mp4 or a .png", o.Path)
}

// Describe returns the result for some frames that take up size bytes.
func Describe(frames []Frame, size int) rpc.FilmResult {
	r := rpc.FilmResult{Frames: len(frames), Bytes: size}
	if len(frames) > 0 {
		r.From = frames[0].Tick
		r.To = frames[len(frames)-1].Tick
	}
	return r
}
