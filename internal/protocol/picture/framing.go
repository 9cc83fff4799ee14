package picture

import (
	"fmt"
	"image"
	"math"
)

// Framing is a part of a picture, at some size. The zero value changes nothing.
type Framing struct {
	// Region, unless it is empty, is the part.
	Region image.Rectangle
	// Scale multiplies its size, by nearest neighbour. 0 means 1.
	Scale float64
	// MaxSize, unless it is 0, lowers the scale until no side is longer. Pixels
	// that this merges are averaged, which keeps thin lines and small text.
	MaxSize int
}

// Apply returns the framed picture, which may be p, and the scale that it has.
func (f Framing) Apply(p *image.RGBA) (_ *image.RGBA, scale float64, err error) {
	if p, err = Crop(p, f.Region); err != nil {
		return nil, 0, err
	}
	width, height := float64(p.Rect.Dx()), float64(p.Rect.Dy())
	resize := nearest
	if scale = f.Scale; scale == 0 {
		scale = 1
	}
	if fit := float64(f.MaxSize) / max(width, height); f.MaxSize > 0 && fit < scale {
		if scale = fit; fit < 1 {
			resize = average
		}
	}
	if scale == 1 {
		return p, 1, nil
	}
	width, height = max(1, math.Round(width*scale)), max(1, math.Round(height*scale))
	if err := checkSize(width, height); err != nil {
		return nil, 0, err
	}
	dst := image.NewRGBA(image.Rect(0, 0, int(width), int(height)))
	resize(dst, p)
	return dst, scale, nil
}

// Crop returns a region of p, or for an empty region p itself.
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

func nearest(dst, src *image.RGBA) {
	from, to := src.Rect.Size(), dst.Rect.Size()
	for y := range to.Y {
		in, out := src.Pix[(2*y+1)*from.Y/(2*to.Y)*src.Stride:], dst.Pix[y*dst.Stride:]
		for x := range to.X {
			copy(out[4*x:4*x+4], in[(2*x+1)*from.X/(2*to.X)*4:])
		}
	}
}

// average needs a dst that is no larger than src.
func average(dst, src *image.RGBA) {
	from, to := src.Rect.Size(), dst.Rect.Size()
	for y := range to.Y {
		top, bottom := y*from.Y/to.Y, (y+1)*from.Y/to.Y
		for x := range to.X {
			left, right := x*from.X/to.X, (x+1)*from.X/to.X
			var sum [4]int
			for row := top; row < bottom; row++ {
				for i, v := range src.Pix[row*src.Stride+4*left : row*src.Stride+4*right] {
					sum[i%4] += int(v)
				}
			}
			n := (right - left) * (bottom - top)
			for c, total := range sum {
				dst.Pix[y*dst.Stride+4*x+c] = uint8((total + n/2) / n)
			}
		}
	}
}
