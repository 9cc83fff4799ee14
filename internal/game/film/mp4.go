package film

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// encoder is one of ffmpeg's video encoders, with the options that give a sharp picture.
type encoder struct {
	name    string
	quality []string
}

// encoders is in order of preference. Browsers play only the first two, which write H.264, but
// builds of ffmpeg leave those out for their licences.
var encoders = []encoder{
	{name: "libx264", quality: []string{"-crf", "18"}},
	{name: "libopenh264", quality: []string{"-b:v", "8M"}},
	{name: "mpeg4", quality: []string{"-q:v", "2"}},
}

// encodeMP4 uses the first encoder that works. Asking ffmpeg for its list would not do, since
// Fedora's lists libopenh264 even where that library is only a stub.
func encodeMP4(c clip) ([]byte, error) {
	dir, remove, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	var failures []error
	for _, e := range encoders {
		file := filepath.Join(dir, e.name+".mp4")
		err := runFFmpeg(c, e, file)
		if err == nil {
			return os.ReadFile(file)
		}
		failures = append(failures, fmt.Errorf("%s: %w", e.name, err))
	}
	return nil, fmt.Errorf("ffmpeg failed with each encoder; install one that has libx264, or write a .gif:\n%w",
		errors.Join(failures...))
}

// runFFmpeg feeds ffmpeg at the rate of the shortest frame, and repeats longer ones.
func runFFmpeg(c clip, e encoder, file string) error {
	rate := frameRate(c)
	cmd := ffmpegCommand(c.size, rate, e, file)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return fmt.Errorf("cannot run ffmpeg: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot run ffmpeg: %w", err)
	}
	writeErr := writeRawVideo(stdin, c, rate)
	_ = stdin.Close() // If ffmpeg has stopped reading, Wait says why.
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("%s (%w)", strings.TrimSpace(stderr.String()), err)
	}
	return writeErr
}

// frameRate returns the frames per second at which the clip's shortest frame lasts one frame, up to 1000.
func frameRate(c clip) float64 {
	shortest := c.end(0)
	for i := 1; i < len(c.frames); i++ {
		shortest = min(shortest, c.end(i)-c.end(i-1))
	}
	return 1 / max(shortest, time.Millisecond).Seconds()
}

// ffmpegCommand returns the command that turns the raw video on its standard input into file.
func ffmpegCommand(size image.Point, rate float64, e encoder, file string) *exec.Cmd {
	args := []string{
		"-loglevel", "error",
		"-f", "rawvideo",
		"-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", fmt.Sprintf("%.3f", rate),
		"-i", "pipe:",
		// Players want yuv420p, which wants even sides.
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2",
		"-pix_fmt", "yuv420p",
		"-movflags", "+faststart",
		"-c:v", e.name,
	}
	args = append(args, e.quality...)
	args = append(args, file)
	return exec.Command("ffmpeg", args...)
}

// writeRawVideo writes each frame's pixels as many times as it takes to fill the frame's time at rate.
func writeRawVideo(w io.Writer, c clip, rate float64) error {
	var current *image.RGBA
	written := 0
	for i, f := range c.frames {
		if i == 0 || !f.Same(c.frames[i-1]) {
			current = c.picture(i)
		}
		due := max(1, int(math.Round(c.end(i).Seconds()*rate)))
		for written < due {
			if _, err := w.Write(current.Pix); err != nil {
				return err
			}
			written++
		}
	}
	return nil
}
