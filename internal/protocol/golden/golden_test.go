package golden

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

// screen is the picture in testdata/version1.png.
func screen() *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 8, 6))
	for i := range 8 * 6 {
		p.SetRGBA(i%8, i/8, color.RGBA{uint8(5 * i), 100, 50, 0xff})
	}
	return p
}

func changed(x, y, channel, by int) *image.RGBA {
	p := screen()
	p.Pix[p.PixOffset(x, y)+channel] -= uint8(by)
	return p
}

func failure(t *testing.T, err error, kind rpc.Kind, parts ...string) *rpc.Difference {
	t.Helper()
	var e *rpc.Error
	if !errors.As(err, &e) || e.Kind != kind {
		t.Fatalf("got %#v, want an error of kind %s", err, kind)
	}
	for _, part := range parts {
		if !strings.Contains(e.Message, part) {
			t.Errorf("the error lacks %q:\n%s", part, e.Message)
		}
	}
	return e.Difference
}

func TestAStoredGoldenOfVersion1(t *testing.T) {
	p := rpc.Golden{Name: "version1", Results: t.TempDir()}
	for _, same := range []*image.RGBA{screen(), changed(3, 2, 1, 2), changed(3, 2, 3, 2)} {
		if _, err := Check(p, same, "other"); err != nil {
			t.Error(err)
		}
	}
	_, err := Check(p, changed(3, 2, 3, 3), "first")
	if failure(t, err, rpc.KindExpectation, "1 pixel differs: 3,2 is #"); strings.Contains(err.Error(), "rendered by") {
		t.Errorf("the renderer is the same, but: %v", err)
	}

	_, err = Check(p, changed(3, 2, 1, 3), "other")
	d := failure(t, err, rpc.KindExpectation, "3,2 is #5f6132, not #5f6432", "rendered by first and this by other")
	for file, want := range map[string]color.RGBA{d.Expected: {0x5f, 100, 50, 0xff}, d.Actual: {0x5f, 97, 50, 0xff}, d.Diff: picture.Marked} {
		if p, err := Read(file); err != nil || p.RGBAAt(3, 2) != want {
			t.Errorf("%s lacks the pixel: %v", file, err)
		}
	}
}

func TestWhatIsOptedIntoIsAllowed(t *testing.T) {
	for name, c := range map[string]struct {
		p      rpc.Golden
		passes bool
	}{
		"tolerance":        {rpc.Golden{Tolerance: new(9)}, true},
		"short tolerance":  {rpc.Golden{Tolerance: new(8)}, false},
		"a pixel":          {rpc.Golden{MaxPixels: 1}, true},
		"mask":             {rpc.Golden{Mask: rpc.Rects{{X: 5, Y: 4, Width: 1, Height: 1}}}, true},
		"mask beside it":   {rpc.Golden{Mask: rpc.Rects{{X: 0, Y: 0, Width: 5, Height: 6}}}, false},
		"region beside it": {rpc.Golden{Region: &rpc.Rect{X: 1, Y: 1, Width: 4, Height: 4}}, true},
		"region":           {rpc.Golden{Region: &rpc.Rect{X: 4, Y: 3, Width: 3, Height: 3}}, false},
		"mask in a region": {rpc.Golden{Region: &rpc.Rect{X: 4, Y: 3, Width: 3, Height: 3}, Mask: rpc.Rects{{X: 5, Y: 4, Width: 1, Height: 1}}}, true},
	} {
		p := c.p
		p.Name, p.Dir, p.Results, p.Update = "g", t.TempDir(), t.TempDir(), true
		if r, err := Check(p, screen(), ""); err != nil || !r.Updated {
			t.Fatal(name, r, err)
		}
		p.Update = false
		if _, err := Check(p, changed(5, 4, 1, 9), ""); c.passes != (err == nil) {
			t.Errorf("%s: %v", name, err)
		} else if !c.passes && failure(t, err, rpc.KindExpectation).Box != (rpc.Box{X: 5, Y: 4, Width: 1, Height: 1}) {
			t.Errorf("%s: the box is not in the screen's terms: %v", name, err)
		}
	}
}

func TestOnlyAnUpdateThatIsNeededWrites(t *testing.T) {
	p := rpc.Golden{Name: "menu/g", Dir: t.TempDir(), Results: t.TempDir(), MaxPixels: 1000}
	path := filepath.Join(p.Dir, "menu", "g.png")
	_, err := Check(p, screen(), "")
	if failure(t, err, rpc.KindExpectation, "is missing", "--update"); !errors.Is(os.Remove(path), os.ErrNotExist) {
		t.Fatal("a check wrote the golden")
	}
	p.Update = true
	_, _ = Check(p, screen(), "")
	before, _ := os.ReadFile(path)
	if r, err := Check(p, changed(0, 0, 1, 1), ""); r.Updated || err != nil {
		t.Errorf("got %+v, %v", r, err)
	}
	p.Update = false
	_, err = Check(p, image.NewRGBA(image.Rect(0, 0, 8, 7)), "")
	failure(t, err, rpc.KindExpectation, "the picture is 8x7, not 8x6")
	if after, _ := os.ReadFile(path); len(before) == 0 || !bytes.Equal(before, after) {
		t.Error("the golden has changed")
	}
}

func TestFilesThatAreNotOurs(t *testing.T) {
	bare, _ := picture.Encode(screen())
	for want, c := range map[string]struct {
		data     []byte
		replaced bool
	}{
		"":                       {bare, false},
		"is not a PNG":           {bare[:60], true},
		"git lfs pull":           {[]byte("version https://git-lfs.github.com/spec/v1\n"), false},
		"needs a later ebipilot": {picture.WithText(bare, keyword, `{"version":2}`), false},
	} {
		p := rpc.Golden{Name: "g", Dir: t.TempDir()}
		if err := os.WriteFile(filepath.Join(p.Dir, "g.png"), c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Check(p, screen(), ""); want != "" {
			failure(t, err, rpc.KindIO, want)
		} else if err != nil {
			t.Error(err)
		}
		p.Update = true
		if r, _ := Check(p, screen(), ""); r.Updated != c.replaced {
			t.Errorf("%s: updated is %t", want, r.Updated)
		}
	}
}

func TestATranslucentPictureMatchesItselfExactly(t *testing.T) {
	r, p := rand.New(rand.NewPCG(1, 1)), image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := range p.Pix {
		p.Pix[i] = byte(r.IntN(256))
	}
	dir := t.TempDir()
	for _, update := range []bool{true, false} {
		if _, err := Check(rpc.Golden{Name: "g", Dir: dir, Results: dir, Tolerance: new(0), Update: update}, p, ""); err != nil {
			t.Fatal(err)
		}
	}
}
