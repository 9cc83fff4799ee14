package trace

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func blank() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, 4, 3)) }

// readAll returns the frames in a file, and its lines.
func readAll(t *testing.T, path string) (frames []Frame, lines []string) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	reader := NewReader(bytes.NewReader(data))
	for {
		frame, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return frames, strings.Split(string(data), "\n")
		}
		check(t, err)
		frames = append(frames, frame)
	}
}

// differing returns the indexes at which two lists of hashes differ.
func differing(a, b []uint32) []int {
	var indexes []int
	for i := range a {
		if a[i] != b[i] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func TestWhatHasNotChangedIsLeftOutAndReadBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "trace")
	w, err := Open(path)
	check(t, err)
	defer w.Close()
	states := []string{`{"score":0}`, `{"score":0}`, `{"score":1}`}
	for tick, state := range states {
		check(t, w.Add(int64(tick), []byte(state), blank()))
	}

	frames, lines := readAll(t, path)
	if len(frames) != len(states) || lines[1] != `{"tick":1}` {
		t.Fatalf("the file has %q", lines)
	}
	for tick, frame := range frames {
		state, err := frame.State()
		check(t, err)
		if frame.Tick != int64(tick) || string(state) != states[tick] {
			t.Errorf("frame %d has tick %d and state %s", tick, frame.Tick, state)
		}
		if len(frame.Rows) != 3 || len(frame.Columns) != 4 {
			t.Errorf("frame %d has %d rows and %d columns", tick, len(frame.Rows), len(frame.Columns))
		}
	}
}

func TestTheHashesLocateAChangedPixelAcrossARelaunch(t *testing.T) {
	changed := blank()
	changed.SetRGBA(2, 1, color.RGBA{A: 1})
	path := filepath.Join(t.TempDir(), "trace")
	for _, picture := range []*image.RGBA{blank(), changed} {
		w, err := Open(path)
		check(t, err)
		check(t, w.Add(1, []byte("{}"), picture))
		w.Close()
	}

	frames, lines := readAll(t, path)
	if len(frames) != 2 {
		t.Fatalf("the file has %q", lines)
	}
	rows := differing(frames[0].Rows, frames[1].Rows)
	columns := differing(frames[0].Columns, frames[1].Columns)
	if !slices.Equal(rows, []int{1}) || !slices.Equal(columns, []int{2}) {
		t.Errorf("the rows %v and the columns %v differ", rows, columns)
	}
}
