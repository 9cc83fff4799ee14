package disk

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
)

// Format is a kind of file that ebipilot writes at a path of the user's choice. Such a
// file replaces only one of its own kind, so that a slip on the command line loses nothing.
type Format struct {
	// name is as a message has it, after "is not".
	name string
	// marks has the bytes that such a file may be known by.
	marks []mark
}

// mark is some bytes at an offset in a file.
type mark struct {
	offset int
	text   string
}

const (
	// anywhere is the offset of a mark that may be at any place in a file's head.
	anywhere = -1
	// headSize is how much of a file is searched for a mark.
	headSize = 4 << 10
)

// The formats. Each must go on matching the files that earlier releases wrote.
var (
	Picture   = Format{"a PNG, a GIF or an MP4", []mark{{0, "\x89PNG"}, {0, "GIF8"}, {4, "ftyp"}}}
	Sound     = Format{"a WAV file", []mark{{8, "WAVE"}}}
	Profile   = Format{"a profile or a trace", []mark{{0, "\x1f\x8b"}, {0, `{"traceEvents":`}}}
	Coverage  = Format{"a Go coverage profile", []mark{{0, "mode: "}}}
	JUnit     = Format{"a JUnit report by ebipilot", []mark{{anywhere, `<testsuites name="ebipilot`}}}
	Report    = Format{"a report by ebipilot", []mark{{anywhere, " · ebipilot</title>"}}}
	Summary   = Format{"a summary by ebipilot", []mark{{0, "<!-- ebipilot"}}}
	Recording = Format{"a recording", []mark{{anywhere, `"recorded":`}}}
)

// Write is WriteAtomic after Check.
func (f Format) Write(path string, data []byte) error {
	if err := f.Check(path); err != nil {
		return err
	}
	return WriteAtomic(path, data, 0o644)
}

// Check returns an error if path is a file that holds something of another format.
func (f Format) Check(path string) error {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		// There is nothing to lose. If the path is no good, the write will say why.
		return nil
	}
	head, err := readHead(path)
	if err != nil {
		return fmt.Errorf("cannot tell whether it is safe to replace a file: %w", err)
	}
	if f.isMarkedIn(head) {
		return nil
	}
	return fmt.Errorf("%s exists and is not %s, so it is left alone; choose another path, or delete it", path, f.name)
}

// Has reports whether path is a file of this format.
func (f Format) Has(path string) bool {
	head, err := readHead(path)
	return err == nil && f.isMarkedIn(head)
}

func (f Format) isMarkedIn(head []byte) bool {
	return slices.ContainsFunc(f.marks, func(m mark) bool { return m.isIn(head) })
}

func (m mark) isIn(head []byte) bool {
	if m.offset == anywhere {
		return bytes.Contains(head, []byte(m.text))
	}
	return len(head) > m.offset && bytes.HasPrefix(head[m.offset:], []byte(m.text))
}

func readHead(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, headSize))
}
