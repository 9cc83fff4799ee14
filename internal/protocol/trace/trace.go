// Package trace is the file in which a game that is being verified puts its
// state and a digest of its picture, after every tick.
package trace

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"hash/crc32"
	"image"
	"io"
	"os"
	"slices"
)

// Frame is one tick.
type Frame struct {
	Tick int64 `json:"tick"`
	// Packed is the state, deflated.
	Packed []byte `json:"state,omitempty"`
	// Rows and Columns have a hash of each of the picture's, so that two frames
	// give the box in which they differ.
	Rows    []uint32 `json:"rows,omitempty"`
	Columns []uint32 `json:"columns,omitempty"`
}

// State returns the game's state as JSON.
func (f Frame) State() ([]byte, error) { return io.ReadAll(flate.NewReader(bytes.NewReader(f.Packed))) }

// Writer adds frames to a file, leaving out what is as it was in the last one.
type Writer struct {
	out    *json.Encoder
	packer *flate.Writer
	state  []byte
	rows   []uint32
}

// Open appends to a file, so that a game that is relaunched goes on in the same one.
func Open(path string) (*Writer, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	packer, err := flate.NewWriter(nil, flate.BestSpeed)
	return &Writer{out: json.NewEncoder(file), packer: packer}, err
}

// Add writes a frame.
func (w *Writer) Add(tick int64, state []byte, picture *image.RGBA) error {
	f := Frame{Tick: tick}
	if !bytes.Equal(state, w.state) {
		var packed bytes.Buffer // Writing to it cannot fail.
		w.packer.Reset(&packed)
		_, _ = w.packer.Write(state)
		_ = w.packer.Close()
		f.Packed, w.state = packed.Bytes(), state
	}
	rows := make([]uint32, picture.Rect.Dy())
	for y := range rows {
		rows[y] = crc32.ChecksumIEEE(picture.Pix[y*picture.Stride:][:picture.Stride])
	}
	if !slices.Equal(rows, w.rows) {
		f.Rows, f.Columns, w.rows = rows, columns(picture), rows
	}
	return w.out.Encode(f)
}

func columns(picture *image.RGBA) []uint32 {
	hashes := make([]uint32, picture.Rect.Dx())
	for pix := picture.Pix; len(pix) > 0; pix = pix[picture.Stride:] {
		for x := range hashes {
			p := pix[4*x:][:4]
			h := (hashes[x] ^ (uint32(p[0]) | uint32(p[1])<<8 | uint32(p[2])<<16 | uint32(p[3])<<24)) * 0x9e3779b1
			hashes[x] = h ^ h>>15
		}
	}
	return hashes
}

// Reader returns whole frames.
type Reader struct {
	in   *json.Decoder
	last Frame
}

// NewReader reads what a Writer wrote.
func NewReader(r io.Reader) *Reader { return &Reader{in: json.NewDecoder(r)} }

// Next returns io.EOF after the last frame.
func (r *Reader) Next() (Frame, error) {
	var f Frame
	if err := r.in.Decode(&f); err != nil {
		return Frame{}, err
	}
	if f.Packed == nil {
		f.Packed = r.last.Packed
	}
	if f.Rows == nil {
		f.Rows, f.Columns = r.last.Rows, r.last.Columns
	}
	r.last = f
	return f, nil
}
