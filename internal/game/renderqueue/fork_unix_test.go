//go:build unix

package renderqueue

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"sync/atomic"
	"testing"
)

func TestWhatWasInTheBacklogAtAForkIsNeverWrittenOver(t *testing.T) {
	for name, isCopy := range map[string]bool{"the original": false, "a restored copy": true} {
		p := newPainter(t)
		b := &p.q.backlog
		b.forks = &atomic.Int64{}
		frame, previous := p.newImage(), p.newImage()
		feedBack := func() {
			frame, previous = previous, frame
			p.fill(frame)
			p.draw(frame, previous)
		}
		const frames = 2000
		p.frames(frames, feedBack)
		// A snapshot's descriptor outlasts the queue's.
		shared, err := os.Open(fmt.Sprint("/dev/fd/", b.file.(*os.File).Fd()))
		check(t, err)
		size := b.size
		before, err := io.ReadAll(io.NewSectionReader(shared, 0, math.MaxInt32))
		check(t, err)

		b.forks.Add(1)
		if isCopy {
			b.pid++
		}
		p.frames(frames, feedBack)
		p.wantJobs(4*frames, frame, &Look{})
		p.frames(frames, feedBack)

		after, err := io.ReadAll(io.NewSectionReader(shared, 0, math.MaxInt32))
		check(t, errors.Join(err, shared.Close()))
		if size == 0 || !bytes.HasPrefix(after, before) || isCopy && len(after) != len(before) {
			t.Errorf("%s has changed the file, from %d bytes to %d", name, len(before), len(after))
		}
	}
}
