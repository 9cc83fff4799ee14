package testkit

import (
	"image"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// GoldenOption loosens or narrows a comparison with a golden.
type GoldenOption func(*rpc.Golden)

// Tolerance lets each channel of a pixel be this far off, in place of 2.
func Tolerance(levels int) GoldenOption { return func(p *rpc.Golden) { p.Tolerance = &levels } }

// MaxPixels lets this many pixels be further off than the tolerance.
func MaxPixels(n int) GoldenOption { return func(p *rpc.Golden) { p.MaxPixels = n } }

// PerRenderer has an update leave a golden alone that another renderer made, and
// write NAME@RENDERER.png for this one.
func PerRenderer() GoldenOption { return func(p *rpc.Golden) { p.PerRenderer = true } }

// Region keeps and compares only a part of the picture.
func Region(r image.Rectangle) GoldenOption {
	return func(p *rpc.Golden) { p.Region = new(rectOf(r)) }
}

// Mask leaves a part of the picture out. It may be given several times.
func Mask(r image.Rectangle) GoldenOption {
	return func(p *rpc.Golden) { p.Mask = append(p.Mask, rectOf(r)) }
}

// Ignore leaves paths, such as enemies[*].sprite, out of a golden of state.
func Ignore(paths ...string) GoldenOption {
	return func(p *rpc.Golden) { p.Ignore = append(p.Ignore, paths...) }
}

func rectOf(r image.Rectangle) rpc.Rect { return rpc.Rect(golden.BoxOf(r)) }

// Golden returns an error unless the last frame drawn matches testdata/NAME.png.
// A golden that is missing is an error too. With EBIPILOT_UPDATE=1 in the
// environment, one that is missing or differs is written instead.
func (g *Game) Golden(name string, opts ...GoldenOption) error {
	r, err := call(g, goldenParams(name, g.folder, opts))
	noteUpdate(g.t, r)
	return err
}

// GoldenText is [Game.Golden] for the text on the screen, which it compares with testdata/NAME.text.txt.
// Of the options, it takes [Region] and [Mask].
func (g *Game) GoldenText(name string, opts ...GoldenOption) error {
	ofText := func(p *rpc.Golden) { p.Text = true }
	return g.Golden(name, append([]GoldenOption{ofText}, opts...)...)
}

// GoldenState is [Game.Golden] for the values at some paths, which it compares with testdata/NAME.state.txt.
// Of the options, it takes [Ignore].
func (g *Game) GoldenState(name string, paths []string, opts ...GoldenOption) error {
	// With nil for its paths, the golden would be of the picture.
	ofState := func(p *rpc.Golden) { p.State = append([]string{}, paths...) }
	return g.Golden(name, append([]GoldenOption{ofState}, opts...)...)
}

// GoldenImage is [Game.Golden] for any image, such as one cut from a screenshot.
// Regions and masks count from the image's top left corner.
func (g *Game) GoldenImage(name string, img image.Image, opts ...GoldenOption) error {
	if img == nil || img.Bounds().Empty() {
		return rpc.Errorf(rpc.KindUsage, "the image for golden %q is empty", name)
	}
	p := goldenParams(name, g.folder, opts)
	err := checkGolden(g.t, p, picture.Of(img), golden.Origin{})
	g.noteCall(p, 0, err)
	return err
}

// checkGolden compares a picture in this process.
func checkGolden(t testing.TB, p rpc.Golden, pixels *image.RGBA, origin golden.Origin) error {
	params, err := catalog.Of(p).Prepared(p)
	if err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	p, _ = params.(rpc.Golden) // It keeps its type.
	r, err := golden.Check(p, pixels, origin)
	noteUpdate(t, r)
	return err
}

// goldenParams takes the folder for what a failure leaves.
func goldenParams(name, results string, opts []GoldenOption) rpc.Golden {
	p := rpc.Golden{Name: name, Results: results}
	for _, opt := range opts {
		opt(&p)
	}
	return p
}

func noteUpdate(t testing.TB, r rpc.GoldenResult) {
	if r.Updated {
		t.Logf("testkit: wrote %s", r.Path)
	}
}
