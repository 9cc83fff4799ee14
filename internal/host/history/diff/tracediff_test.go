package diff

import (
	"fmt"
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

// tracedRun is a made-up run, in which a score and a pixel may go wrong at tick 3.
type tracedRun struct {
	ticks      int64
	wrongScore bool
	wrongPixel bool
}

func (r tracedRun) write(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "trace")
	writer, err := trace.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	for tick := int64(1); tick <= r.ticks; tick++ {
		score := tick
		if r.wrongScore && tick >= 3 {
			score = 0
		}
		picture := image.NewRGBA(image.Rect(0, 0, 8, 8))
		if r.wrongPixel && tick >= 3 {
			picture.Set(2, 5, color.White)
		}
		if err := writer.Add(tick, fmt.Appendf(nil, `{"":{"score":%d}}`, score), picture); err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func TestTracesDifferAtTheFirstTickThatDoes(t *testing.T) {
	first := tracedRun{ticks: 5}.write(t)
	ticks, err := new(Comparison).Traces(first, tracedRun{ticks: 5}.write(t), Run{Number: 2})
	if ticks != 5 || err != nil {
		t.Errorf("equal runs agree on %d ticks, with %v", ticks, err)
	}
	for other, want := range map[tracedRun]string{
		{ticks: 5, wrongScore: true}: "3:\n  score is 3 in run 1 and 0 in run 2",
		{ticks: 5, wrongPixel: true}: "3:\n  pixels differ in the 1x1 box at 2,5",
		{ticks: 4}:                   "5:\n  run 2 ended at tick 4, and the other went on",
		{ticks: 6}:                   "6:\n  run 1 ended at tick 5, and the other went on",
	} {
		_, err := new(Comparison).Traces(first, other.write(t), Run{Number: 2})
		if want := "run 2 first differs from run 1 at tick " + want; err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
