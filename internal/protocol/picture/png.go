// Package picture crops, scales, compares and stores pictures. Each is an
// *image.RGBA at the origin whose rows follow one another without a gap.
package picture

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"slices"
)

// MaxPixels is the size of the largest picture that is read or made.
const MaxPixels = 1 << 26

// headerEnd is where the chunk after a PNG's signature and IHDR starts.
const headerEnd = 8 + 25

// Of returns a copy of any image as a picture.
func Of(src image.Image) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: src.Bounds().Size()})
	straight, ok := src.(*image.NRGBA)
	if !ok {
		draw.Draw(dst, dst.Rect, src, src.Bounds().Min, draw.Src)
		return dst
	}
	for y := range dst.Rect.Dy() {
		copy(dst.Pix[y*dst.Stride:][:dst.Stride], straight.Pix[y*straight.Stride:])
	}
	recolor(dst.Pix, func(c, alpha int) int { return (c*alpha + 127) / 255 })
	return dst
}

// recolor changes the colour of each pixel that is not opaque. Of and encode round
// to nearest, as package image does not, so a PNG gives its picture back exactly.
func recolor(pix []byte, change func(c, alpha int) int) {
	for ; len(pix) > 0; pix = pix[4:] {
		for i := 0; i < 3 && pix[3] != 0xff; i++ {
			pix[i] = uint8(change(int(pix[i]), int(pix[3])))
		}
	}
}

// unpremultiplied caps a colour that is brighter than its alpha allows.
func unpremultiplied(c, alpha int) int { return (min(c, alpha)*255 + alpha/2) / max(alpha, 1) }

// Encode returns a PNG, quickly.
func Encode(p *image.RGBA) ([]byte, error) { return encode(p, png.BestSpeed) }

// EncodeSmall returns a PNG that is to be kept.
func EncodeSmall(p *image.RGBA) ([]byte, error) { return encode(p, png.DefaultCompression) }

func encode(p *image.RGBA, level png.CompressionLevel) ([]byte, error) {
	var b bytes.Buffer
	var src image.Image = p
	if !p.Opaque() {
		straight := &image.NRGBA{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
		recolor(straight.Pix, unpremultiplied)
		src = straight
	}
	err := (&png.Encoder{CompressionLevel: level}).Encode(&b, src)
	return b.Bytes(), err
}

// Decode reads a PNG.
func Decode(data []byte) (*image.RGBA, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(float64(config.Width), float64(config.Height)); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return Of(decoded), nil
}

func checkSize(width, height float64) error {
	if width*height > MaxPixels {
		return fmt.Errorf("a picture of %.0fx%.0f is over the limit of %d million pixels", width, height, MaxPixels/1_000_000)
	}
	return nil
}

// AsStored returns p as it would be read back from a PNG, in which no colour is
// brighter than its alpha. Additive blending can make it so.
func AsStored(p *image.RGBA) *image.RGBA {
	p = Of(p)
	recolor(p.Pix, func(c, alpha int) int { return min(c, alpha) })
	return p
}

// WithText returns a PNG with one more tEXt chunk.
func WithText(data []byte, keyword, text string) []byte {
	body := []byte("tEXt" + keyword + "\x00" + text)
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	return slices.Concat(data[:headerEnd], binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body)), data[headerEnd:])
}

// Text returns the tEXt chunk of a PNG that has this keyword.
func Text(data []byte, keyword string) (text string, found bool) {
	for rest := data[min(headerEnd, len(data)):]; len(rest) >= 12; {
		size := int64(binary.BigEndian.Uint32(rest))
		if size+12 > int64(len(rest)) {
			break
		}
		if value, ok := bytes.CutPrefix(rest[4:8+size], []byte("tEXt"+keyword+"\x00")); ok {
			return string(value), true
		}
		rest = rest[size+12:]
	}
	return "", false
}
