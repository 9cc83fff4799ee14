package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"slices"
)

// pass is a grid of pixels that a PNG stores together: from x and y, in steps of dx and dy.
type pass struct{ x, y, dx, dy int }

var (
	wholePicture = []pass{{0, 0, 1, 1}}
	adam7        = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}
)

// decoder has what a PNG's chunks say.
type decoder struct {
	header
	// palette has three bytes for each colour.
	palette []byte
	// transparency has each palette entry's alpha, or else the 16-bit samples of the one transparent colour.
	transparency []byte
	compressed   []byte
}

// Decode reads a PNG of any kind, as an optimiser may have rewritten a golden. It refuses one
// of more than MaxPixels before it allocates the picture.
func Decode(data []byte) (*image.RGBA, error) {
	d, err := newDecoder(data)
	if err != nil {
		return nil, err
	}
	rows, err := zlib.NewReader(bytes.NewReader(d.compressed))
	if err != nil {
		return nil, err
	}
	passes := wholePicture
	if d.Interlace != 0 {
		passes = adam7
	}
	p := image.NewRGBA(image.Rect(0, 0, int(d.Width), int(d.Height)))
	for _, grid := range passes {
		if err := d.readPass(p, rows, grid); err != nil {
			return nil, fmt.Errorf("its pixels are damaged: %w", err)
		}
	}
	recolor(p.Pix, premultiply)
	return p, nil
}

func newDecoder(data []byte) (*decoder, error) {
	chunks, chunksErr := readChunks(data)
	if len(chunks) == 0 && chunksErr != nil {
		return nil, chunksErr
	}
	if len(chunks) == 0 || chunks[0].kind != "IHDR" {
		return nil, errors.New("it has no header")
	}
	d := &decoder{}
	err := binary.Read(bytes.NewReader(chunks[0].data), binary.BigEndian, &d.header)
	if err != nil || !d.isValid() {
		return nil, errors.New("its header is damaged")
	}
	if err := checkSize(float64(d.Width), float64(d.Height)); err != nil {
		return nil, err
	}
	for _, c := range chunks {
		switch c.kind {
		case "PLTE":
			d.palette = c.data
		case "tRNS":
			d.transparency = c.data
		case "IDAT":
			d.compressed = append(d.compressed, c.data...)
		}
	}
	return d, chunksErr
}

func (h header) isValid() bool {
	hasPixels := h.Width > 0 && h.Height > 0
	knowsMethods := h.Compression == 0 && h.Filtering == 0 && h.Interlace <= 1
	knowsLayout := int(h.ColorType) < len(layouts) && slices.Contains(layouts[h.ColorType].depths, h.Depth)
	return hasPixels && knowsMethods && knowsLayout
}

// readPass puts the pixels of one grid in p, with their colours not yet premultiplied.
func (d *decoder) readPass(p *image.RGBA, rows io.Reader, grid pass) error {
	width := (int(d.Width) - grid.x + grid.dx - 1) / grid.dx
	if width == 0 {
		return nil
	}
	// These start with the filter's number.
	row := make([]byte, 1+d.rowSize(width))
	above := make([]byte, len(row))
	for y := grid.y; y < int(d.Height); y += grid.dy {
		if _, err := io.ReadFull(rows, row); err != nil {
			return err
		}
		f := filter(row[0])
		if f > filterPaeth {
			return fmt.Errorf("there is no filter %d", f)
		}
		f.undo(row[1:], above[1:], d.rowSize(1))
		for i := range width {
			p.SetRGBA(grid.x+i*grid.dx, y, color.RGBA(d.pixel(row[1:], i)))
		}
		row, above = above, row
	}
	return nil
}

// pixel returns the colour of a row's pixel i.
func (d *decoder) pixel(row []byte, i int) color.NRGBA {
	if d.ColorType == truecolor && d.Depth == 8 && d.transparency == nil {
		// Nearly every golden is of this kind, so it has a quick way.
		return color.NRGBA{R: row[3*i], G: row[3*i+1], B: row[3*i+2], A: 0xff}
	}
	count := layouts[d.ColorType].samples
	var samples [4]uint16
	var scaled [4]uint8
	for n := range count {
		samples[n] = d.sample(row, i*count+n)
		scaled[n] = d.toByte(samples[n])
	}
	switch d.ColorType {
	case gray:
		return color.NRGBA{R: scaled[0], G: scaled[0], B: scaled[0], A: d.alphaOf(samples[:1])}
	case grayAlpha:
		return color.NRGBA{R: scaled[0], G: scaled[0], B: scaled[0], A: scaled[1]}
	case truecolor:
		return color.NRGBA{R: scaled[0], G: scaled[1], B: scaled[2], A: d.alphaOf(samples[:3])}
	case indexed:
		return d.paletteColor(int(samples[0]))
	default:
		return color.NRGBA{R: scaled[0], G: scaled[1], B: scaled[2], A: scaled[3]}
	}
}

// sample returns a row's sample n. Samples of less than a byte fill it from the highest bit.
func (d *decoder) sample(row []byte, n int) uint16 {
	if d.Depth == 16 {
		return binary.BigEndian.Uint16(row[2*n:])
	}
	bit := n * int(d.Depth)
	return uint16(row[bit/8] << (bit % 8) >> (8 - d.Depth))
}

func (d *decoder) toByte(sample uint16) uint8 {
	if d.Depth >= 8 {
		return uint8(sample >> (d.Depth - 8))
	}
	return uint8(sample * 0xff / (1<<d.Depth - 1))
}

// alphaOf returns the alpha of a colour that has no sample for it.
func (d *decoder) alphaOf(samples []uint16) uint8 {
	if len(d.transparency) != 2*len(samples) {
		return 0xff
	}
	for i, sample := range samples {
		if sample != binary.BigEndian.Uint16(d.transparency[2*i:]) {
			return 0xff
		}
	}
	return 0
}

// paletteColor returns black for an index past the palette's end, as image/png does.
func (d *decoder) paletteColor(index int) color.NRGBA {
	c := color.NRGBA{A: 0xff}
	if rgb := d.palette[min(3*index, len(d.palette)):]; len(rgb) >= 3 {
		c.R = rgb[0]
		c.G = rgb[1]
		c.B = rgb[2]
	}
	if index < len(d.transparency) {
		c.A = d.transparency[index]
	}
	return c
}
