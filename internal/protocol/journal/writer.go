package journal

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
)

// Writer adds to a file. It belongs to the game loop.
type Writer struct {
	file    *os.File
	setTick func(int64)
	size    int64
	err     error
}

// Open returns a writer for the end of a file that Encode made.
func Open(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	w := &Writer{file: file}
	if w.size, err = file.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	w.setTick = tickSetter(file)
	return w, nil
}

// Add writes an entry. After a failure it writes no more, as a gap would make
// what follows untrue.
func (w *Writer) Add(e Entry) {
	if w.err != nil {
		return
	}
	line, err := json.Marshal(e)
	if w.size+int64(len(line)) >= maxSize {
		err = fmt.Errorf("it is over the limit of %d MiB", maxSize>>20)
	}
	if err == nil {
		_, err = w.file.WriteAt(append(line, '\n'), w.size)
	}
	if err != nil {
		w.err = fmt.Errorf("the game's input has not been kept since tick %d: %w", e.Tick, err)
		w.setTick(e.Tick | cut)
		return
	}
	w.size += int64(len(line)) + 1
}

// SetTick notes that a tick has started.
func (w *Writer) SetTick(tick int64) {
	if w.err == nil {
		w.setTick(tick)
	}
}

// Size returns how much of the file is written, or why that is not everything.
func (w *Writer) Size() (int64, error) { return w.size, w.err }

func writingSetter(file *os.File) func(int64) {
	var b [8]byte
	return func(tick int64) {
		binary.NativeEndian.PutUint64(b[:], uint64(tick))
		_, _ = file.WriteAt(b[:], int64(tickAt)) // The entries have ticks of their own.
	}
}
