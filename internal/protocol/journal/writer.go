package journal

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Store is where a Writer's journal goes.
type Store interface {
	// Append adds a line to the end.
	Append(line []byte) error
	// SetTick sets the tick in the header.
	SetTick(tick int64)
	Close()
}

// Writer adds to a journal. Only the game loop's goroutine may use it.
type Writer struct {
	store Store
	// size is where the last whole entry ends.
	size int64
	// err is set once an entry has been lost.
	err error
}

// NewWriter returns a writer for a store that has size bytes so far.
func NewWriter(store Store, size int64) *Writer { return &Writer{store: store, size: size} }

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
	return NewWriter(&fileStore{file: file, end: size, setTick: setTick, release: release}, size), nil
}

// Close lets go of the store. The writer must not be used again.
func (w *Writer) Close() { w.store.Close() }

// Add writes an entry. After a failure it writes no more, because a replay of what follows
// a gap would be wrong. Size and Read then report the failure.
func (w *Writer) Add(e Entry) {
	line, err := json.Marshal(e)
	if err != nil {
		w.fail(e.Tick, err)
		return
	}
	w.AddLine(e.Tick, append(line, '\n'))
}

// AddLine is Add for an entry that another Writer has encoded.
func (w *Writer) AddLine(tick int64, line []byte) {
	if w.err != nil {
		return
	}
	if w.size+int64(len(line)) > maxSize {
		w.fail(tick, fmt.Errorf("it is over the limit of %d MiB", maxSize>>20))
		return
	}
	if err := w.store.Append(line); err != nil {
		w.fail(tick, err)
		return
	}
	w.size += int64(len(line))
}

// fail notes that an entry has been lost, if none was before.
func (w *Writer) fail(tick int64, cause error) {
	if w.err == nil {
		w.err = incompleteError(tick, cause)
		w.store.SetTick(tick | incompleteFlag)
	}
}

// SetTick notes that a tick has started.
func (w *Writer) SetTick(tick int64) {
	if w.err == nil {
		w.store.SetTick(tick)
	}
}

// Size returns how many bytes of the file are written, and an error if entries have been lost.
func (w *Writer) Size() (int64, error) { return w.size, w.err }

// fileStore is a journal's file.
type fileStore struct {
	file *os.File
	// end is where the next line goes.
	end     int64
	setTick func(int64)
	// release frees what setTick uses.
	release func()
}

func (f *fileStore) Append(line []byte) error {
	n, err := f.file.WriteAt(line, f.end)
	f.end += int64(n)
	return err
}

func (f *fileStore) SetTick(tick int64) { f.setTick(tick) }

func (f *fileStore) Close() {
	f.release()
	_ = f.file.Close() // Each write has reported its own failure.
}

// writingSetter is tickSetter for where the file cannot be mapped into memory.
func writingSetter(file *os.File) func(int64) {
	var buffer [8]byte
	return func(tick int64) {
		binary.NativeEndian.PutUint64(buffer[:], uint64(tick))
		// A failure loses little, since the entries have ticks of their own.
		_, _ = file.WriteAt(buffer[:], int64(tickOffset))
	}
}
