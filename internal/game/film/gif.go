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
	// A GIF counts hundredths of a second, and browsers take fewer than minDelay for 10.
	hundredth = 10 * time.Millisecond
	minDelay  = 2
	// unchanged is the transparent index, which leaves the frame before showing.
	unchanged = 0
)

// words appends 16-bit numbers.
func words(out []byte, values ...int) []byte {
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return out
}

func encodeGIF(c cut) ([]byte, error) {
	if max(c.size.X, c.size.Y) > math.MaxUint16 {
		return nil, fmt.Errorf("a GIF cannot be %dx%d", c.size.X, c.size.Y)
	}
	out := append(words([]byte("GIF89a"), c.size.X, c.size.Y), 0x70, 0, 0)
	out = append(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...) // It loops.
	var before *image.RGBA
	elapsed := 0
	for i := range c.frames {
		delay, last := int((c.end(i)+hundredth/2)/hundredth)-elapsed, i == len(c.frames)-1
		if !last && (delay < minDelay || c.frames[i].Same(c.frames[i+1]) && delay < math.MaxUint16/2) {
			continue // The next frame takes its time.
		}
		now := c.picture(i)
		out = appendFrame(out, before, now, min(max(delay, minDelay), math.MaxUint16))
		before, elapsed = now, elapsed+delay
	}
	return append(out, 0x3b), nil
}

func rgbAt(p *image.RGBA, x, y int) rgb { return rgb(p.Pix[y*p.Stride+4*x:]) }

// appendFrame adds what has changed since before, which may be nil.
func appendFrame(out []byte, before, now *image.RGBA, delay int) []byte {
	changed := func(x, y int) bool { return before == nil || rgbAt(before, x, y) != rgbAt(now, x, y) }
	var box image.Rectangle
	counts := map[rgb]int{}
	for y := range now.Rect.Dy() {
		for x := range now.Rect.Dx() {
			if changed(x, y) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
				counts[rgbAt(now, x, y)]++
			}
		}
	}
	if box.Empty() {
		box = image.Rect(0, 0, 1, 1)
	}
	palette, places := quantize(counts, 255)
	indexes := make([]byte, 0, box.Dx()*box.Dy())
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if changed(x, y) {
				indexes = append(indexes, 1+places[rgbAt(now, x, y)])
			} else {
				indexes = append(indexes, unchanged)
			}
		}
	}

	depth := max(2, bits.Len(uint(len(palette))))
	const keepAndTransparent, localPalette = 1<<2 | 1, 0x80
	out = append(words(append(out, 0x21, 0xf9, 4, keepAndTransparent), delay), unchanged, 0)
	out = append(words(append(out, 0x2c), box.Min.X, box.Min.Y, box.Dx(), box.Dy()), byte(localPalette|(depth-1)))
	table := make([]byte, 3<<depth)
	for i, c := range palette {
		copy(table[3*(i+1):], c[:])
	}
	out = append(append(out, table...), byte(depth))

	var packed bytes.Buffer
	w := lzw.NewWriter(&packed, lzw.LSB, depth)
	_, _ = w.Write(indexes) // They fit the depth, and it goes to memory.
	_ = w.Close()
	for packed.Len() > 0 {
		block := packed.Next(255)
		out = append(append(out, byte(len(block))), block...)
	}
	return append(out, 0)
}
