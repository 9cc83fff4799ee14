// Package picture crops, scales, compares and stores pictures. A picture is an
// *image.RGBA at the origin whose rows follow one another without a gap. As in package
// image, its colours are premultiplied by their alpha.
package picture

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
)

// MaxPixels is the size of the largest picture that is read or made.
const MaxPixels = 1 << 26

// checkSize takes floats so that a huge size cannot overflow.
func checkSize(width, height float64) error {
	if width*height > MaxPixels {
		const millions = MaxPixels / 1_000_000
		return fmt.Errorf("a picture of %.0fx%.0f is over the limit of %d million pixels", width, height, millions)
	}
	return nil
}

// Of returns a copy of any image as a picture.
func Of(src image.Image) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: src.Bounds().Size()})
	straight, ok := src.(*image.NRGBA)
	if !ok {
		draw.Draw(dst, dst.Rect, src, src.Bounds().Min, draw.Src)
		return dst
	}
	for y := range dst.Rect.Dy() {
		copy(rowOf(dst, y), straight.Pix[y*straight.Stride:])
	}
	recolor(dst.Pix, premultiply)
	return dst
}

// ErrUnread is the error for an image whose pixels the engine has failed to read.
var ErrUnread = errors.New("the engine could not read the picture from the graphics driver; " +
	"the game ends with the driver's error at its next tick")

// Read is Of, but quick also for one of the engine's images, which Of would read a pixel at a time.
func Read(src image.Image) (*image.RGBA, error) {
	engineImage, ok := src.(interface{ ReadPixels([]byte) })
	if !ok {
		return Of(src), nil
	}
	pixels := image.NewRGBA(image.Rectangle{Max: src.Bounds().Size()})
	if pixels.Rect.Empty() {
		return pixels, nil
	}
	// ReadPixels returns no error, but leaves the buffer alone if it fails. There are two marks, as
	// the image's first pixel may really have the colour of one.
	for _, mark := range []color.RGBA{{R: 1}, {R: 2}} {
		pixels.SetRGBA(0, 0, mark)
		engineImage.ReadPixels(pixels.Pix)
		if pixels.RGBAAt(0, 0) != mark {
			return pixels, nil
		}
	}
	return nil, ErrUnread
}

// AsStored returns a copy of p as it would be read back from a PNG, in which no colour is
// brighter than its alpha. Additive blending can make a colour brighter than that.
func AsStored(p *image.RGBA) *image.RGBA {
	stored := Of(p)
	recolor(stored.Pix, func(channel, alpha int) int { return min(channel, alpha) })
	return stored
}

func rowOf(p *image.RGBA, y int) []byte {
	start := y * p.Stride
	return p.Pix[start : start+p.Stride]
}

// recolor changes the red, green and blue of each pixel that is not opaque.
func recolor(pix []byte, change func(channel, alpha int) int) {
	for start := 0; start < len(pix); start += 4 {
		pixel := pix[start : start+4]
		alpha := int(pixel[3])
		if alpha == 0xff {
			continue
		}
		for i := range 3 {
			pixel[i] = uint8(change(int(pixel[i]), alpha))
		}
	}
}

// premultiply converts a channel from a PNG's form to a picture's. It and unpremultiply
// round to nearest, which package image does not, so a PNG gives its picture back exactly.
func premultiply(channel, alpha int) int { return (channel*alpha + 127) / 255 }

// unpremultiply converts a channel from a picture's form to a PNG's. It caps a channel
// that is brighter than its alpha allows.
func unpremultiply(channel, alpha int) int {
	if alpha == 0 {
		return 0
	}
	return (min(channel, alpha)*255 + alpha/2) / alpha
}
