package gamelog

import (
	"io"
	"os"
)

// Held is a log that nothing else can use, with a copy of its file. It is for a snapshot of the process.
type Held struct {
	log      *Log
	contents []byte
}

// Hold marks the output so far with a tick, and holds the log until Release is called.
func (l *Log) Hold(tick int64) (*Held, error) {
	l.mu.Lock()
	contents := make([]byte, l.update(tick))
	if _, err := io.ReadFull(io.NewSectionReader(l.file, 0, l.size), contents); err != nil {
		l.mu.Unlock()
		return nil, err
	}
	return &Held{log: l, contents: contents}, nil
}

// MoveTo fills an empty file with what the log had, and makes that its file.
func (h *Held) MoveTo(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	former := h.log.file
	h.log.file = file
	_ = former.Close() // Nothing was written through it.
	_, err = file.Write(h.contents)
	return err
}

// Release lets the log be used again.
func (h *Held) Release() { h.log.mu.Unlock() }
