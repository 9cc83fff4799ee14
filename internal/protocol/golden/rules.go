package golden

import (
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// DefaultTolerance allows for the rounding in which renderers differ.
const DefaultTolerance = 2

// Rules say when two pictures of a region of the screen are the same.
type Rules struct {
	picture.Comparison
	// Region is empty for the whole screen.
	Region    image.Rectangle
	MaxPixels int
}

// RulesOf returns the rules that p asks for.
func RulesOf(p rpc.Golden) Rules {
	r := Rules{Region: p.Region.Bounds(), MaxPixels: p.MaxPixels}
	if r.Tolerance = DefaultTolerance; p.Tolerance != nil {
		r.Tolerance = *p.Tolerance
	}
	for _, mask := range p.Mask {
		r.Masks = append(r.Masks, mask.Bounds().Sub(r.Region.Min))
	}
	return r
}

// Verdict is what comes of comparing two pictures.
type Verdict struct {
	rpc.Difference
	Passes bool
	// Largest is the most that any channel is off.
	Largest int
	// Text is for people.
	Text string
}

// Judge compares two pictures of the region. Those of different sizes never pass.
func (r Rules) Judge(expected, actual *image.RGBA) Verdict {
	d := r.Compare(expected, actual)
	v := Verdict{Difference: rpc.Difference{Pixels: d.Pixels, Region: r.regionOf(actual)}, Largest: d.Largest}
	v.Passes = d.Pixels <= r.MaxPixels && expected.Rect == actual.Rect
	if d.Pixels > 0 {
		v.Box = BoxOf(d.Box.Add(r.Region.Min))
	}
	first := d.First.Add(r.Region.Min)
	pixel := fmt.Sprintf("%d,%d is %s, not %s", first.X, first.Y,
		picture.Hex(actual.RGBAAt(d.First.X, d.First.Y)), picture.Hex(expected.RGBAAt(d.First.X, d.First.Y)))
	switch {
	case expected.Rect != actual.Rect:
		v.Text = fmt.Sprintf("the picture is %dx%d, not %dx%d", actual.Rect.Dx(), actual.Rect.Dy(), expected.Rect.Dx(), expected.Rect.Dy())
	case d.Largest == 0:
		v.Text = "no pixel differs"
	case d.Pixels == 0:
		v.Text = fmt.Sprintf("no pixel differs by more than %d", d.Largest)
	case d.Pixels == 1:
		v.Text = "1 pixel differs: " + pixel
	default:
		v.Text = fmt.Sprintf("%d pixels differ, by up to %d, in the box %v; %s", d.Pixels, d.Largest, v.Box, pixel)
	}
	if r.MaxPixels > 0 && d.Pixels > 0 && expected.Rect == actual.Rect {
		v.Text += fmt.Sprintf(" (%d may differ)", r.MaxPixels)
	}
	return v
}

func (r Rules) regionOf(p *image.RGBA) rpc.Box { return BoxOf(p.Rect.Add(r.Region.Min)) }

// BoxOf returns a rectangle as a result has it.
func BoxOf(r image.Rectangle) rpc.Box {
	return rpc.Box{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}
