// Package trace is how a game that is being verified tells of its ticks. There are two ways.
//
// In lockstep, the game sends hashes over a Link, and waits there to be asked for more.
//
// Otherwise it puts its whole state, and hashes of its pixels, in a file after every tick.
// Release 0.3.0 knows only this way. The file has one Frame a line, as JSON. A line leaves
// out the state or the hashes if they are the same as on the line before.
package trace

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"image"
	"io"
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// Frame is the game after one tick.
type Frame struct {
	Tick int64 `json:"tick"`
	// Packed is the game's state, compressed with DEFLATE.
	Packed []byte `json:"state,omitempty"`
	// Unread is what the state lacks, so that it can be had without unpacking the state. It is
	// empty if it is the same as in the frame before.
	Unread []statetree.Unread `json:"unread,omitempty"`
	Pixels
}

// Pixels has a hash for each row and each column of a picture. Comparing those of two pictures
// gives the box in which they differ.
type Pixels struct {
	Rows    []uint32 `json:"rows,omitempty"`
	Columns []uint32 `json:"columns,omitempty"`
}

// PixelsOf returns the hashes of a picture.
func PixelsOf(picture *image.RGBA) Pixels {
	return Pixels{Rows: hashRows(picture), Columns: hashColumns(picture)}
}

// State returns the game's state as JSON.
func (f Frame) State() ([]byte, error) {
	return io.ReadAll(flate.NewReader(bytes.NewReader(f.Packed)))
}

// Writer adds frames to a file. Only the game loop's goroutine may use it.
type Writer struct {
	// file is nil unless the writer is from Open.
	file       *os.File
	out        *json.Encoder
	compressor *flate.Writer
	// lastState, lastUnread and lastRows are those of the previous frame.
	lastState  []byte
	lastUnread []statetree.Unread
	lastRows   []uint32
}

// Open returns a writer that appends to a file, so that a relaunched game goes on in the
// same one. A game leaves the file open until its process ends.
func Open(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	w := NewWriter(file)
	w.file = file
	return w, nil
}

// NewWriter is Open for a file that something else has open.
func NewWriter(out io.Writer) *Writer {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // Only a bad level is an error.
	return &Writer{out: json.NewEncoder(out), compressor: compressor}
}

// Close lets go of the file, which Windows cannot remove until then.
func (w *Writer) Close() {
	_ = w.file.Close() // Each write has reported its own failure.
}

// Add writes a frame. It keeps state, so the caller must not change that afterwards.
func (w *Writer) Add(tick int64, state []byte, picture *image.RGBA) error {
	frame := Frame{Tick: tick}
	if !bytes.Equal(state, w.lastState) {
		frame.Packed = w.compress(state)
		w.lastState = state
		if unread := statetree.UnreadIn(state); !slices.Equal(unread, w.lastUnread) {
			frame.Unread = unread
			w.lastUnread = unread
		}
	}
	if rows := hashRows(picture); !slices.Equal(rows, w.lastRows) {
		frame.Rows = rows
		frame.Columns = hashColumns(picture)
		w.lastRows = rows
	}
	return w.out.Encode(frame)
}

func (w *Writer) compress(state []byte) []byte {
	var packed bytes.Buffer
	w.compressor.Reset(&packed)
	// Writing to a buffer cannot fail.
	_, _ = w.compressor.Write(state)
	_ = w.compressor.Close()
	return packed.Bytes()
}

func hashRows(picture *image.RGBA) []uint32 {
	hashes := make([]uint32, picture.Rect.Dy())
	for y := range hashes {
		hashes[y] = crc32.ChecksumIEEE(rowOf(picture, y))
	}
	return hashes
}

// hashColumns mixes each pixel into the hash of its column. It goes row by row, because
// that is the order of the pixels in memory.
func hashColumns(picture *image.RGBA) []uint32 {
	const multiplier = 0x9e3779b1 // A prime near 2³² divided by the golden ratio.
	hashes := make([]uint32, picture.Rect.Dx())
	for y := range picture.Rect.Dy() {
		row := rowOf(picture, y)
		for x := range hashes {
			pixel := binary.LittleEndian.Uint32(row[4*x:])
			mixed := (hashes[x] ^ pixel) * multiplier
			hashes[x] = mixed ^ (mixed >> 15)
		}
	}
	return hashes
}

func rowOf(picture *image.RGBA, y int) []byte {
	start := y * picture.Stride
	return picture.Pix[start : start+picture.Stride]
}

// Reader reads frames, and fills in the state and the hashes that the Writer left out of them.
type Reader struct {
	in   *json.Decoder
	last Frame
}

// NewReader returns a reader of what a Writer wrote.
func NewReader(r io.Reader) *Reader { return &Reader{in: json.NewDecoder(r)} }

// Next returns the next frame, or io.EOF after the last one.
func (r *Reader) Next() (Frame, error) {
	var frame Frame
	if err := r.in.Decode(&frame); err != nil {
		return Frame{}, err
	}
	if frame.Packed == nil {
		frame.Packed = r.last.Packed
	}
	if frame.Rows == nil {
		frame.Pixels = r.last.Pixels
	}
	r.last = frame
	return frame, nil
}
