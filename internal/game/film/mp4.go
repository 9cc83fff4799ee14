package film

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// encodeMP4 feeds ffmpeg at the rate of the shortest frame, and repeats longer ones.
func encodeMP4(c cut) ([]byte, error) {
	dir, remove, err := rundir.Scratch()
	if err != nil {
		return nil, err
	}
	defer remove()
	shortest := c.end(0)
	for i := 1; i < len(c.frames); i++ {
		shortest = min(shortest, c.end(i)-c.end(i-1))
	}
	rate := 1 / max(shortest.Seconds(), 0.001)

	// Players want yuv420p, which wants even sides.
	file := filepath.Join(dir, "video.mp4")
	cmd := exec.Command("ffmpeg", "-loglevel", "error", "-f", "rawvideo", "-pixel_format", "rgba",
		"-video_size", fmt.Sprintf("%dx%d", c.size.X, c.size.Y), "-framerate", fmt.Sprintf("%.3f", rate), "-i", "pipe:",
		"-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart", file)
	var complaint bytes.Buffer
	cmd.Stderr = &complaint
	in, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot run ffmpeg: %w", err)
	}
	var p *image.RGBA
	for i, written := 0, 0; i < len(c.frames) && err == nil; i++ {
		if i == 0 || !c.frames[i].Same(c.frames[i-1]) {
			p = c.picture(i)
		}
		for ; err == nil && written < max(1, int(math.Round(c.end(i).Seconds()*rate))); written++ {
			_, err = in.Write(p.Pix)
		}
	}
	_ = in.Close() // If ffmpeg has stopped reading, Wait says why.
	if err := errors.Join(cmd.Wait(), err); err != nil {
		return nil, fmt.Errorf("ffmpeg failed (%w): %s", err, strings.TrimSpace(complaint.String()))
	}
	return os.ReadFile(file)
}
