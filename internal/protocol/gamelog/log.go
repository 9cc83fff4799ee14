// Package gamelog keeps what a game prints, with the tick of each line.
//
// The output goes to a file without passing through the game's own goroutines,
// so the last words of a dying process are never lost. This package reads that
// file, and empties it when it grows large.
package gamelog

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sort"
	"sync"
)

const (
	// maxFile is the size at which the file is emptied, and keep is how much of
	// its end then stays in memory.
	maxFile = 8 << 20
	keep    = 2 << 20
	// maxLines is how many of the latest lines one read gives.
	maxLines = 100_000
)

// Line is one line of output.
type Line struct {
	Tick    int64
	Text    string
	Partial bool // It has no newline yet.
}

// mark says that the output before end was printed by this tick.
type mark struct{ end, tick int64 }

// Log is a game's output. Any goroutine may use it. Offsets count all the
// bytes ever printed.
type Log struct {
	mu     sync.Mutex
	file   *os.File
	settle func() // Waits for output that is on its way to the file; may be nil.

	base  int64  // The offset of the file's first byte.
	size  int64  // The file's, when it was last seen.
	kept  []byte // What came just before that.
	marks []mark
}

// Open returns the log in a file that the process's output is appended to.
func Open(path string) (*Log, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	return &Log{file: file}, nil
}

// Bound empties a file that has grown far beyond where a Log would have.
func Bound(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() > 4*maxFile {
		_ = os.Truncate(path, 0) // There is nobody to tell.
	}
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }

// Mark puts all output not yet marked down to this tick.
func (l *Log) Mark(tick int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.mark(tick)
}

// mark returns the size of the file.
func (l *Log) mark(tick int64) int64 {
	size, err := l.file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0
	}
	if size < l.size { // Someone else has emptied it.
		l.base, l.kept = l.base+l.size, nil
	}
	l.size = size
	switch n, end := len(l.marks), l.base+size; {
	case n > 0 && l.marks[n-1].tick == tick:
		l.marks[n-1].end = end
	case n == 0 || l.marks[n-1].end < end:
		l.marks = append(l.marks, mark{end, tick})
	}
	if size < maxFile {
		return size
	}
	tail := make([]byte, keep)
	if _, err := l.file.ReadAt(tail, size-keep); err != nil || l.file.Truncate(0) != nil {
		return size
	}
	_, l.kept, _ = bytes.Cut(tail, []byte("\n"))
	l.base, l.size = l.base+size, 0
	l.marks = slices.Delete(l.marks, 0, l.markAt(l.base-keep))
	return 0
}

// markAt returns the index of the mark that covers an offset.
func (l *Log) markAt(offset int64) int {
	return sort.Search(len(l.marks), func(i int) bool { return l.marks[i].end > offset })
}

// Read returns the lines from cursor on that were printed at tick since or
// later, and the cursor that follows them. now is the game's tick. dropped
// reports whether some of those lines are no longer kept.
func (l *Log) Read(now, since, cursor int64) (lines []Line, next int64, dropped bool, err error) {
	if l.settle != nil {
		l.settle()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	size := l.mark(now)
	oldest, end := l.base-int64(len(l.kept)), l.base+size
	start := min(max(cursor, oldest), end)
	dropped = cursor < oldest && (len(l.marks) == 0 || since <= l.marks[0].tick)

	fromFile := make([]byte, end-max(start, l.base))
	n, err := l.file.ReadAt(fromFile, size-int64(len(fromFile)))
	if err != nil && n < len(fromFile) {
		return nil, 0, false, err
	}
	text := slices.Concat(l.kept[min(start, l.base)-oldest:], fromFile)
	excess := bytes.Count(text, []byte("\n")) - maxLines
	for offset := start; len(text) > 0; excess-- {
		line, rest, ended := bytes.Cut(text, []byte("\n"))
		if tick := l.marks[l.markAt(offset)].tick; tick >= since && excess > 0 {
			dropped = true
		} else if tick >= since {
			lines = append(lines, Line{tick, string(bytes.TrimSuffix(line, []byte("\r"))), !ended})
		}
		offset += int64(len(line)) + 1
		text = rest
	}
	return lines, end, dropped, nil
}
