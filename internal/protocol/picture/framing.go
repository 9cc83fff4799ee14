package picture

import (
	"fmt"
	"image"
	"math"
)

// Framing selects a part of a picture, and a size for it. The zero value changes nothing.
type Framing struct {
	// Region is the part. An empty one means the whole picture.
	Region image.Rectangle
	// Scale multiplies the part's size, by nearest neighbour. 0 means 1.
	Scale float64
	// MaxSize, unless it is 0, lowers the scale until no side is longer than this. Pixels
	// that it merges are averaged, which keeps thin lines and small text.
	MaxSize int
}

// Apply returns the framed picture, which may be p itself, and the scale that it has.
func (f Framing) Apply(p *image.RGBA) (framed *image.RGBA, scale float64, err error) {
	part, err := Crop(p, f.Region)
	if err != nil {
		return nil, 0, err
	}
	size := part.Rect.Size()
	scale, lowered := f.scaleFor(size)
	if scale == 1 {
		return part, 1, nil
	}
	width := max(1, math.Round(float64(size.X)*scale))
	height := max(1, math.Round(float64(size.Y)*scale))
	if err := checkSize(width, height); err != nil {
		return nil, 0, err
	}
	framed = image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	if lowered && scale < 1 {
		shrinkByAveraging(framed, part)
	} else {
		resizeNearest(framed, part)
	}
	return framed, scale, nil
}

// scaleFor returns the scale for a part of this size, and whether MaxSize has lowered it.
func (f Framing) scaleFor(size image.Point) (scale float64, lowered bool) {
	scale = f.Scale
	if scale == 0 {
		scale = 1
	}
	largestThatFits := float64(f.MaxSize) / float64(max(size.X, size.Y))
	if f.MaxSize > 0 && largestThatFits < scale {
		return largestThatFits, true
	}
	return scale, false
}

// Crop returns a copy of a region of p. It returns p itself for a region that is empty or is
// all of p.
func Crop(p *image.RGBA, region image.Rectangle) (*image.RGBA, error) {
	if region.Empty() || region == p.Rect {
		return p, nil
	}
	if !region.In(p.Rect) {
		return nil, fmt.Errorf("the region %d,%d,%d,%d does not lie within the %dx%d picture",
			region.Min.X, region.Min.Y, region.Dx(), region.Dy(), p.Rect.Dx(), p.Rect.Dy())
	}
	return Of(p.SubImage(region)), nil
}

// resizeNearest gives each pixel of dst the colour of the pixel of src under its centre.
func resizeNearest(dst, src *image.RGBA) {
	from, to := src.Rect.Size(), dst.Rect.Size()
	for y := range to.Y {
		srcRow := rowOf(src, underCenter(y, from.Y, to.Y))
		dstRow := rowOf(dst, y)
		for x := range to.X {
			srcX := underCenter(x, from.X, to.X)
			copy(dstRow[4*x:4*x+4], srcRow[4*srcX:])
		}
	}
}

// underCenter returns which of srcLen pixels lies under the centre of pixel i of dstLen.
func underCenter(i, srcLen, dstLen int) int { return (2*i + 1) * srcLen / (2 * dstLen) }

// shrinkByAveraging gives each pixel of dst the average of the block of src that it covers.
// dst must be no larger than src.
func shrinkByAveraging(dst, src *image.RGBA) {
	from, to := src.Rect.Size(), dst.Rect.Size()
	for y := range to.Y {
		dstRow := rowOf(dst, y)
		var block image.Rectangle
		block.Min.Y = y * from.Y / to.Y
		block.Max.Y = (y + 1) * from.Y / to.Y
		for x := range to.X {
			block.Min.X = x * from.X / to.X
			block.Max.X = (x + 1) * from.X / to.X
			averageInto(dstRow[4*x:], src, block)
		}
	}
}

// averageInto sets the first four bytes of pixel to the average of a block of src, rounded
// to nearest.
func averageInto(pixel []byte, src *image.RGBA, block image.Rectangle) {
	var sums [4]int
	for y := block.Min.Y; y < block.Max.Y; y++ {
		for i, value := range rowOf(src, y)[4*block.Min.X : 4*block.Max.X] {
			sums[i%4] += int(value)
		}
	}
	count := block.Dx() * block.Dy()
	for channel, sum := range sums {
		pixel[channel] = uint8((sum + count/2) / count)
	}
}
