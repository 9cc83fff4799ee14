package journal

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Writer adds to a journal's file. Only the game loop's goroutine may use it.
type Writer struct {
	file *os.File
	// setTick sets the tick in the file's header.
	setTick func(int64)
	// release frees what setTick uses.
	release func()
	// size is where the last whole entry ends.
	size int64
	// err is set once an entry has been lost.
	err error
}

// Open returns a writer for the end of a file that Encode made.
func Open(path string) (*Writer, error) {
	file, err := disk.OpenRemovable(path, os.O_RDWR)
	if err != nil {
		return nil, err
	}
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	setTick, release := tickSetter(file)
	return &Writer{file: file, setTick: setTick, release: release, size: size}, nil
}

// Close lets go of the file. The writer must not be used again.
func (w *Writer) Close() {
	w.release()
	_ = w.file.Close() // Each write has reported its own failure.
}

// Add writes an entry. After a failure it writes no more, because a replay of what follows
// a gap would be wrong. Size and Read then report the failure.
func (w *Writer) Add(e Entry) {
	if w.err != nil {
		return
	}
	if err := w.write(e); err != nil {
		w.err = incompleteError(e.Tick, err)
		w.setTick(e.Tick | incompleteFlag)
	}
}

func (w *Writer) write(e Entry) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	line = append(line, '\n')
	newSize := w.size + int64(len(line))
	if newSize > maxSize {
		return fmt.Errorf("it is over the limit of %d MiB", maxSize>>20)
	}
	if _, err := w.file.WriteAt(line, w.size); err != nil {
		return err
	}
	w.size = newSize
	return nil
}

// SetTick notes that a tick has started.
func (w *Writer) SetTick(tick int64) {
	if w.err == nil {
		w.setTick(tick)
	}
}

// Size returns how many bytes of the file are written, and an error if entries have been lost.
func (w *Writer) Size() (int64, error) { return w.size, w.err }

// writingSetter is tickSetter for where the file cannot be mapped into memory.
func writingSetter(file *os.File) func(int64) {
	var buffer [8]byte
	return func(tick int64) {
		binary.NativeEndian.PutUint64(buffer[:], uint64(tick))
		// A failure loses little, since the entries have ticks of their own.
		_, _ = file.WriteAt(buffer[:], int64(tickOffset))
	}
}
