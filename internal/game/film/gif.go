package film

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/bits"
	"time"
)

// This file does not use image/gif. Importing that would let the game decode
// GIFs that it cannot once it is shipped, and it needs all frames in memory.

const (
	// hundredth is the unit of a GIF frame's delay.
	hundredth = 10 * time.Millisecond
	// minDelay is the shortest delay that browsers respect. They take a shorter one for 10.
	minDelay = 2
	maxDelay = math.MaxUint16

	// transparentIndex is the palette index that leaves the frame before showing.
	transparentIndex = 0
	// maxColors is how many colours a palette has room for after transparentIndex.
	maxColors = 255
)

// These are from the GIF89a format.
const (
	gifExtension       = 0x21
	gifGraphicControl  = 0xf9
	gifImageDescriptor = 0x2c
	gifTrailer         = 0x3b
	gifBlockTerminator = 0
	gifMaxBlockBytes   = 255
	// gifLoopForever is the application extension that makes an animation repeat.
	gifLoopForever = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
)

func encodeGIF(c clip) ([]byte, error) {
	if max(c.size.X, c.size.Y) > math.MaxUint16 {
		return nil, fmt.Errorf("a GIF cannot be %dx%d", c.size.X, c.size.Y)
	}
	out := gifHeader(c.size)
	var previous *image.RGBA
	// elapsed is the total delay so far. Counting from the start keeps rounding errors from adding up.
	elapsed := 0
	for i := range c.frames {
		end := int((c.end(i) + hundredth/2) / hundredth)
		delay := end - elapsed
		if mergesWithNext(c, i, delay) {
			continue
		}
		current := c.picture(i)
		out = appendFrame(out, previous, current, min(max(delay, minDelay), maxDelay))
		previous = current
		elapsed = end
	}
	return append(out, gifTrailer), nil
}

// mergesWithNext reports whether frame i is left out and the next frame takes its time.
// That is so if its delay is too short to show, or if the two look the same and the delay has room to grow.
func mergesWithNext(c clip, i, delay int) bool {
	if i == len(c.frames)-1 {
		return false
	}
	if delay < minDelay {
		return true
	}
	return c.frames[i].Same(c.frames[i+1]) && delay < maxDelay/2
}

func gifHeader(size image.Point) []byte {
	const (
		// screenFlags says that a channel has 8 bits, and that there is no global palette.
		screenFlags     = 0x70
		backgroundIndex = 0
		noAspectRatio   = 0
	)
	out := []byte("GIF89a")
	out = appendUint16s(out, size.X, size.Y)
	out = append(out, screenFlags, backgroundIndex, noAspectRatio)
	return append(out, gifLoopForever...)
}

// appendFrame adds what has changed since previous, which is nil for the first frame.
func appendFrame(out []byte, previous, current *image.RGBA, delay int) []byte {
	frame := difference(previous, current)
	// depth is the number of bits in an index. The format allows no fewer than 2.
	depth := max(2, bits.Len(uint(len(frame.palette))))

	const (
		graphicControlBytes = 4
		keepPreviousFrame   = 1 << 2
		hasTransparentIndex = 1
	)
	out = append(out, gifExtension, gifGraphicControl, graphicControlBytes, keepPreviousFrame|hasTransparentIndex)
	out = appendUint16s(out, delay)
	out = append(out, transparentIndex, gifBlockTerminator)

	const hasLocalPalette = 0x80
	out = append(out, gifImageDescriptor)
	out = appendUint16s(out, frame.box.Min.X, frame.box.Min.Y, frame.box.Dx(), frame.box.Dy())
	out = append(out, byte(hasLocalPalette|(depth-1)))

	table := make([]rgb, 1<<depth)
	copy(table[transparentIndex+1:], frame.palette)
	for _, color := range table {
		out = append(out, color[:]...)
	}
	return appendCompressed(out, frame.indexes, depth)
}

// indexedFrame is the part of a picture that has changed, as indexes into a palette.
type indexedFrame struct {
	box image.Rectangle
	// palette has the colours that follow transparentIndex.
	palette []rgb
	// indexes has the pixels of box, row by row.
	indexes []byte
}

// difference returns what to draw over previous, which may be nil, to get current.
func difference(previous, current *image.RGBA) indexedFrame {
	changed := func(x, y int) bool {
		return previous == nil || rgbAt(previous, x, y) != rgbAt(current, x, y)
	}
	var box image.Rectangle
	counts := map[rgb]int{}
	for y := range current.Rect.Dy() {
		for x := range current.Rect.Dx() {
			if changed(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
				counts[rgbAt(current, x, y)]++
			}
		}
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1) // A frame needs a pixel, and this one will be transparent.
	}
	palette, indexOf := quantize(counts, maxColors)
	indexes := make([]byte, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if changed(x, y) {
				indexes = append(indexes, transparentIndex+1+indexOf[rgbAt(current, x, y)])
			} else {
				indexes = append(indexes, transparentIndex)
			}
		}
	}
	return indexedFrame{box: box, palette: palette, indexes: indexes}
}

func rgbAt(p *image.RGBA, x, y int) rgb { return rgb(p.Pix[y*p.Stride+4*x:]) }

// appendCompressed adds a frame's indexes, which have depth bits, as blocks of LZW data.
func appendCompressed(out, indexes []byte, depth int) []byte {
	var compressed bytes.Buffer
	w := lzw.NewWriter(&compressed, lzw.LSB, depth)
	// Writing cannot fail, as the indexes fit the depth and the output is in memory.
	_, _ = w.Write(indexes)
	_ = w.Close()

	out = append(out, byte(depth))
	for compressed.Len() > 0 {
		block := compressed.Next(gifMaxBlockBytes)
		out = append(out, byte(len(block)))
		out = append(out, block...)
	}
	return append(out, gifBlockTerminator)
}

func appendUint16s(out []byte, values ...int) []byte {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return out
}
