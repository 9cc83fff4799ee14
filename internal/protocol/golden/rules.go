package golden

import (
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// DefaultTolerance is how far a channel may be off by default. It allows for the rounding in
// which renderers differ.
const DefaultTolerance = 2

// Rules say when two pictures of a region of the screen are the same.
type Rules struct {
	// Comparison has its masks in the region's coordinates.
	picture.Comparison
	// Region is empty for the whole screen.
	Region image.Rectangle
	// MaxPixels is how many pixels may differ.
	MaxPixels int
}

// RulesOf returns the rules that p asks for.
func RulesOf(p rpc.Golden) Rules {
	r := Rules{Region: p.Region.Bounds(), MaxPixels: p.MaxPixels}
	r.Tolerance = DefaultTolerance
	if p.Tolerance != nil {
		r.Tolerance = *p.Tolerance
	}
	for _, mask := range p.Mask {
		r.Masks = append(r.Masks, mask.Bounds().Sub(r.Region.Min))
	}
	return r
}

// Verdict is the result of comparing two pictures.
type Verdict struct {
	// Difference has its boxes in the screen's coordinates.
	rpc.Difference
	Passes bool
	// Largest is the most that any channel is off.
	Largest int
	// Text describes the difference for people.
	Text string
}

// Judge compares two pictures of the region. Pictures of different sizes never pass.
func (r Rules) Judge(expected, actual *image.RGBA) Verdict {
	diff := r.Compare(expected, actual)
	verdict := Verdict{
		Difference: rpc.Difference{Pixels: diff.Pixels, Region: r.regionOf(actual)},
		Passes:     diff.Pixels <= r.MaxPixels && expected.Rect == actual.Rect,
		Largest:    diff.Largest,
		Text:       r.describe(diff, expected, actual),
	}
	if diff.Pixels > 0 {
		verdict.Box = r.onScreen(diff.Box)
	}
	return verdict
}

func (r Rules) describe(diff picture.Difference, expected, actual *image.RGBA) string {
	switch {
	case expected.Rect != actual.Rect:
		got, want := actual.Rect.Size(), expected.Rect.Size()
		return fmt.Sprintf("the picture is %dx%d, not %dx%d", got.X, got.Y, want.X, want.Y)
	case diff.Largest == 0:
		return "no pixel differs"
	case diff.Pixels == 0:
		return fmt.Sprintf("no pixel differs by more than %d", diff.Largest)
	}

	first := r.describePixel(diff.First, expected, actual)
	text := "1 pixel differs: " + first
	if diff.Pixels > 1 {
		box := r.onScreen(diff.Box)
		text = fmt.Sprintf("%d pixels differ, by up to %d, in the box %v; %s", diff.Pixels, diff.Largest, box, first)
	}
	if r.MaxPixels > 0 {
		text += fmt.Sprintf(" (%d may differ)", r.MaxPixels)
	}
	return text
}

// describePixel gives both colours of the pixel at a point of the region.
func (r Rules) describePixel(at image.Point, expected, actual *image.RGBA) string {
	got := picture.Hex(actual.RGBAAt(at.X, at.Y))
	want := picture.Hex(expected.RGBAAt(at.X, at.Y))
	onScreen := at.Add(r.Region.Min)
	return fmt.Sprintf("%d,%d is %s, not %s", onScreen.X, onScreen.Y, got, want)
}

// regionOf returns the part of the screen that a picture of the region shows.
func (r Rules) regionOf(p *image.RGBA) rpc.Box { return r.onScreen(p.Rect) }

// onScreen converts a rectangle from the region's coordinates to the screen's.
func (r Rules) onScreen(rect image.Rectangle) rpc.Box { return BoxOf(rect.Add(r.Region.Min)) }

// BoxOf returns a rectangle in the form that results use.
func BoxOf(r image.Rectangle) rpc.Box {
	return rpc.Box{X: r.Min.X, Y: r.Min.Y, Width: r.Dx(), Height: r.Dy()}
}
