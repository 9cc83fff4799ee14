package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"image"
	"math"
)

// Encode returns a PNG, favouring speed over size.
func Encode(p *image.RGBA) ([]byte, error) {
	return encode(p, zlib.BestSpeed, filterUp, filterSub)
}

// EncodeSmall returns a smaller PNG than Encode, more slowly. It is for files that are kept.
func EncodeSmall(p *image.RGBA) ([]byte, error) {
	return encode(p, zlib.DefaultCompression, filterUp, filterPaeth, filterSub, filterNone)
}

// encode stores each row with the best of some filters.
func encode(p *image.RGBA, level int, filters ...filter) ([]byte, error) {
	size := p.Rect.Size()
	if p.Rect.Empty() {
		return nil, fmt.Errorf("a PNG cannot be %dx%d", size.X, size.Y)
	}
	h := header{Width: uint32(size.X), Height: uint32(size.Y), Depth: 8, ColorType: truecolorAlpha}
	if p.Opaque() {
		h.ColorType = truecolor
	}
	var headerData bytes.Buffer
	if err := binary.Write(&headerData, binary.BigEndian, h); err != nil {
		return nil, err
	}
	pixels, err := compressRows(p, h, level, filters)
	if err != nil {
		return nil, err
	}
	out := chunk{kind: "IHDR", data: headerData.Bytes()}.appendTo([]byte(signature))
	out = chunk{kind: "IDAT", data: pixels}.appendTo(out)
	return chunk{kind: "IEND"}.appendTo(out), nil
}

func compressRows(p *image.RGBA, h header, level int, filters []filter) ([]byte, error) {
	var out bytes.Buffer
	compressor, err := zlib.NewWriterLevel(&out, level)
	if err != nil {
		return nil, err
	}
	size := h.rowSize(int(h.Width))
	row := make([]byte, size)
	above := make([]byte, size)
	// These two start with the filter's number.
	best := make([]byte, 1+size)
	trial := make([]byte, 1+size)
	for y := range int(h.Height) {
		samplesOf(row, p.Pix[y*p.Stride:], h.ColorType)
		leastCost := math.MaxInt
		for _, f := range filters {
			trial[0] = byte(f)
			if cost := f.apply(trial[1:], row, above, h.rowSize(1), leastCost); cost < leastCost {
				leastCost = cost
				best, trial = trial, best
			}
		}
		if _, err := compressor.Write(best); err != nil {
			return nil, err
		}
		row, above = above, row
	}
	err = compressor.Close()
	return out.Bytes(), err
}

// samplesOf fills a PNG's row from a picture's pixels.
func samplesOf(row, pixels []byte, kind colorType) {
	if kind == truecolorAlpha {
		copy(row, pixels)
		recolor(row, unpremultiply)
		return
	}
	for len(row) > 3 {
		// The next pixel replaces this one's alpha.
		*(*[4]byte)(row) = [4]byte(pixels)
		row = row[3:]
		pixels = pixels[4:]
	}
	copy(row, pixels)
}
