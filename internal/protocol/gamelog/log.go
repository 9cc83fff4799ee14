// Package gamelog keeps what a game prints, with the tick of each line.
//
// The output goes to a file without passing through the game's own goroutines, so what a
// process prints as it dies is never lost. This package reads that file, and empties it
// when it grows large.
package gamelog

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sort"
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

const (
	// maxFileSize is the size at which the file is emptied.
	maxFileSize = 8 << 20
	// tailSize is how much of the file's end stays in memory when the file is emptied.
	tailSize = 2 << 20
	// maxLines is how many of the latest lines one Read returns.
	maxLines = 100_000
)

// Line is one line of output.
type Line struct {
	// Tick is the tick in which the line began.
	Tick int64
	Text string
	// Partial is set if the line has no newline yet.
	Partial bool
}

// mark says that the output from the previous mark up to the offset end was printed in tick.
type mark struct{ end, tick int64 }

// Log is a game's output. Any goroutine may use it.
//
// An offset, such as a cursor, counts all the bytes ever printed, including those that
// have since been removed from the file.
type Log struct {
	// flush waits for output that is on its way to the file. It may be nil.
	flush func()

	mu   sync.Mutex
	file *os.File
	// base is the offset of the file's first byte.
	base int64
	// size is the size of the file when it was last looked at.
	size int64
	// tail is the output just before base, which was saved when the file was emptied.
	tail  []byte
	marks []mark
}

// Open returns the log in a file that the process's output is appended to.
func Open(path string) (*Log, error) {
	file, err := disk.OpenRemovable(path, os.O_RDWR)
	if err != nil {
		return nil, err
	}
	return &Log{file: file}, nil
}

// TruncateIfHuge empties a file that has grown far beyond the size at which a Log would have
// emptied it. It is for when no game is running to do so, and a wrapper around the game
// may still be printing.
func TruncateIfHuge(path string) {
	if info, err := os.Stat(path); err == nil && info.Size() > 4*maxFileSize {
		_ = os.Truncate(path, 0) // There is nobody to report a failure to.
	}
}

// Close closes the file.
func (l *Log) Close() error { return l.file.Close() }

// Mark attributes all output since the last call to this tick.
func (l *Log) Mark(tick int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.update(tick)
}

// update marks new output with tick, and empties the file if it is too large. It returns
// the size that the file is left with.
func (l *Log) update(tick int64) int64 {
	size, err := l.file.Seek(0, io.SeekEnd)
	if err != nil {
		return 0
	}
	if size < l.size {
		// Something else, such as TruncateIfHuge, has emptied the file.
		l.base += l.size
		l.tail = nil
	}
	l.size = size
	l.addMark(mark{end: l.base + size, tick: tick})
	if size >= maxFileSize {
		l.emptyFile()
	}
	return l.size
}

// addMark keeps at most one mark for a tick, and none for a tick that printed nothing.
func (l *Log) addMark(m mark) {
	if len(l.marks) == 0 {
		l.marks = append(l.marks, m)
		return
	}
	last := &l.marks[len(l.marks)-1]
	switch {
	case last.tick == m.tick:
		last.end = m.end
	case last.end < m.end:
		l.marks = append(l.marks, m)
	}
}

// emptyFile saves the end of the file in l.tail, and truncates the file. After a failure
// nothing has changed, and the next update tries again.
func (l *Log) emptyFile() {
	tail := make([]byte, tailSize)
	if _, err := l.file.ReadAt(tail, l.size-tailSize); err != nil {
		return
	}
	if err := l.file.Truncate(0); err != nil {
		return
	}
	// The tail most likely starts in the middle of a line, so that line is dropped.
	_, l.tail, _ = bytes.Cut(tail, []byte("\n"))
	l.base += l.size
	l.size = 0
	l.marks = slices.Delete(l.marks, 0, l.markAt(l.base-tailSize))
}

// markAt returns the index of the mark that covers an offset.
func (l *Log) markAt(offset int64) int {
	return sort.Search(len(l.marks), func(i int) bool { return l.marks[i].end > offset })
}

// Read returns the lines from cursor on that were printed at tick since or later, and the
// cursor that follows them. now is the game's tick. dropped reports whether some of those
// lines are missing, because they are no longer kept or were too many.
func (l *Log) Read(now, since, cursor int64) (lines []Line, next int64, dropped bool, err error) {
	if l.flush != nil {
		l.flush()
	}
	l.CheckRoom()
	l.mu.Lock()
	defer l.mu.Unlock()

	size := l.update(now)
	oldest := l.base - int64(len(l.tail))
	end := l.base + size
	start := min(max(cursor, oldest), end)
	text, err := l.readRange(start, end)
	if err != nil {
		return nil, 0, false, err
	}
	lines, tooMany := l.splitLines(text, start, since)

	wantsOldest := len(l.marks) == 0 || since <= l.marks[0].tick
	noLongerKept := cursor < oldest && wantsOldest
	return lines, end, noLongerKept || tooMany, nil
}

// readRange returns the output between two offsets. start may lie in the tail or in the
// file, and end must lie in the file.
func (l *Log) readRange(start, end int64) ([]byte, error) {
	fileStart := max(start, l.base)
	fromFile := make([]byte, end-fileStart)
	n, err := l.file.ReadAt(fromFile, fileStart-l.base)
	if err != nil && n < len(fromFile) {
		return nil, err
	}
	tailBytes := int(fileStart - start)
	fromTail := l.tail[len(l.tail)-tailBytes:]
	return slices.Concat(fromTail, fromFile), nil
}

// splitLines returns the lines of text, which begins at offset, that were printed at tick
// since or later. tooMany reports whether it left out some of them to stay within maxLines.
func (l *Log) splitLines(text []byte, offset, since int64) (lines []Line, tooMany bool) {
	excess := bytes.Count(text, []byte("\n")) - maxLines
	for i := 0; len(text) > 0; i++ {
		line, rest, ended := bytes.Cut(text, []byte("\n"))
		tick := l.marks[l.markAt(offset)].tick
		offset += int64(len(line)) + 1
		text = rest

		if tick < since {
			continue
		}
		if i < excess {
			tooMany = true
			continue
		}
		line = bytes.TrimSuffix(line, []byte("\r"))
		lines = append(lines, Line{Tick: tick, Text: string(line), Partial: !ended})
	}
	return lines, tooMany
}
