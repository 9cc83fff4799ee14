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

// encodeMP4 feeds ffmpeg at the rate of the shortest frame, and repeats longer ones.
func encodeMP4(c clip) ([]byte, error) {
	dir, remove, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	file := filepath.Join(dir, "video.mp4")
	rate := frameRate(c)
	cmd := ffmpegCommand(c.size, rate, file)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, fmt.Errorf("cannot run ffmpeg: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("cannot run ffmpeg: %w", err)
	}
	writeErr := writeRawVideo(stdin, c, rate)
	_ = stdin.Close() // If ffmpeg has stopped reading, Wait says why.
	waitErr := cmd.Wait()
	if err := errors.Join(waitErr, writeErr); err != nil {
		return nil, fmt.Errorf("ffmpeg failed (%w): %s", err, strings.TrimSpace(stderr.String()))
	}
	return os.ReadFile(file)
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
func ffmpegCommand(size image.Point, rate float64, file string) *exec.Cmd {
	return exec.Command("ffmpeg",
		"-loglevel", "error",
		"-f", "rawvideo",
		"-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", size.X, size.Y),
		"-framerate", fmt.Sprintf("%.3f", rate),
		"-i", "pipe:",
		// Players want yuv420p, which wants even sides.
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2",
		"-pix_fmt", "yuv420p",
		"-crf", "18",
		"-movflags", "+faststart",
		file,
	)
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
