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

// The offsets of two channels within a pixel.
const (
	green = 1
	alpha = 3
)

// screen returns the picture in testdata/version1.png, whose renderer is "first".
func screen() *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, 8, 6))
	for i := range 8 * 6 {
		p.SetRGBA(i%8, i/8, color.RGBA{R: uint8(5 * i), G: 100, B: 50, A: 0xff})
	}
	return p
}

// changed returns screen with one channel of one pixel lowered.
func changed(x, y, channel int, by uint8) *image.RGBA {
	p := screen()
	p.Pix[p.PixOffset(x, y)+channel] -= by
	return p
}

// wantError checks that err is of this kind and has each part in its message. It returns
// the error's Difference.
func wantError(t *testing.T, err error, kind rpc.Kind, parts ...string) *rpc.Difference {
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
	params := rpc.Golden{Name: "version1", Results: t.TempDir()}
	for _, same := range []*image.RGBA{screen(), changed(3, 2, green, 2), changed(3, 2, alpha, 2)} {
		if _, err := Check(params, same, Origin{Renderer: "other"}); err != nil {
			t.Error(err)
		}
	}

	_, err := Check(params, changed(3, 2, alpha, 3), Origin{Renderer: "first"})
	wantError(t, err, rpc.KindExpectation, "1 pixel differs: 3,2 is #")
	if strings.Contains(err.Error(), "rendered by") {
		t.Errorf("the renderer is the same, but: %v", err)
	}

	_, err = Check(params, changed(3, 2, green, 3), Origin{Renderer: "other"})
	difference := wantError(t, err, rpc.KindExpectation,
		"3,2 is #5f6132, not #5f6432", "rendered by first and this by other")
	pixels := map[string]color.RGBA{
		difference.Expected: {R: 0x5f, G: 100, B: 50, A: 0xff},
		difference.Actual:   {R: 0x5f, G: 97, B: 50, A: 0xff},
		difference.Diff:     picture.MarkedColor,
	}
	for file, want := range pixels {
		if saved, err := Read(file); err != nil || saved.RGBAAt(3, 2) != want {
			t.Errorf("%s lacks the pixel: %v", file, err)
		}
	}
}

func TestWhatIsOptedIntoIsAllowed(t *testing.T) {
	onPixel := rpc.Rects{{X: 5, Y: 4, Width: 1, Height: 1}}
	aroundPixel := &rpc.Rect{X: 4, Y: 3, Width: 3, Height: 3}
	tests := map[string]struct {
		params rpc.Golden
		passes bool
	}{
		"tolerance":        {rpc.Golden{Tolerance: new(9)}, true},
		"short tolerance":  {rpc.Golden{Tolerance: new(8)}, false},
		"a pixel":          {rpc.Golden{MaxPixels: 1}, true},
		"mask":             {rpc.Golden{Mask: onPixel}, true},
		"mask beside it":   {rpc.Golden{Mask: rpc.Rects{{X: 0, Y: 0, Width: 5, Height: 6}}}, false},
		"region beside it": {rpc.Golden{Region: &rpc.Rect{X: 1, Y: 1, Width: 4, Height: 4}}, true},
		"region":           {rpc.Golden{Region: aroundPixel}, false},
		"mask in a region": {rpc.Golden{Region: aroundPixel, Mask: onPixel}, true},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			params := test.params
			params.Name = "g"
			params.Dir = t.TempDir()
			params.Results = t.TempDir()
			params.Update = true
			if result, err := Check(params, screen(), Origin{}); err != nil || !result.Updated {
				t.Fatal(result, err)
			}

			params.Update = false
			_, err := Check(params, changed(5, 4, green, 9), Origin{})
			if test.passes {
				if err != nil {
					t.Error(err)
				}
				return
			}
			difference := wantError(t, err, rpc.KindExpectation)
			if difference.Box != (rpc.Box{X: 5, Y: 4, Width: 1, Height: 1}) {
				t.Errorf("the box is not in the screen's coordinates: %v", err)
			}
		})
	}
}

func TestOnlyAnUpdateThatIsNeededWrites(t *testing.T) {
	params := rpc.Golden{Name: "menu/g", Dir: t.TempDir(), Results: t.TempDir(), MaxPixels: 1000}
	path := filepath.Join(params.Dir, "menu", "g.png")
	_, err := Check(params, screen(), Origin{})
	wantError(t, err, rpc.KindExpectation, "is missing", "--update")
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		t.Fatal("a check wrote the golden")
	}

	params.Update = true
	if _, err := Check(params, screen(), Origin{}); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(path)
	if result, err := Check(params, changed(0, 0, green, 1), Origin{}); result.Updated || err != nil {
		t.Errorf("got %+v, %v", result, err)
	}

	params.Update = false
	_, err = Check(params, image.NewRGBA(image.Rect(0, 0, 8, 7)), Origin{})
	wantError(t, err, rpc.KindExpectation, "the picture is 8x7, not 8x6")
	after, _ := os.ReadFile(path)
	if len(before) == 0 || !bytes.Equal(before, after) {
		t.Error("the golden has changed")
	}
}

func TestFilesThatAreNotOurs(t *testing.T) {
	bare, err := picture.Encode(screen())
	if err != nil {
		t.Fatal(err)
	}
	tests := map[string]struct {
		data []byte
		// wantError is part of the error of a check, or empty if the check is to pass.
		wantError string
		// replaced is whether an update is to write over the file.
		replaced bool
	}{
		"no metadata": {data: bare},
		"cut short":   {data: bare[:60], wantError: "is not a PNG", replaced: true},
		"a pointer":   {data: []byte("version https://git-lfs.github.com/spec/v1\n"), wantError: "git lfs pull"},
		"a later version": {
			data:      picture.WithText(bare, metadataKeyword, `{"version":2}`),
			wantError: "needs a later ebipilot",
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			params := rpc.Golden{Name: "g", Dir: t.TempDir()}
			if err := os.WriteFile(filepath.Join(params.Dir, "g.png"), test.data, 0o600); err != nil {
				t.Fatal(err)
			}
			_, err := Check(params, screen(), Origin{})
			if test.wantError != "" {
				wantError(t, err, rpc.KindIO, test.wantError)
			} else if err != nil {
				t.Error(err)
			}

			params.Update = true
			if result, _ := Check(params, screen(), Origin{}); result.Updated != test.replaced {
				t.Errorf("updated is %t", result.Updated)
			}
		})
	}
}

func TestATranslucentPictureMatchesItselfExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	noise := image.NewRGBA(image.Rect(0, 0, 64, 64))
	for i := range noise.Pix {
		noise.Pix[i] = byte(random.IntN(256))
	}
	dir := t.TempDir()
	for _, update := range []bool{true, false} {
		params := rpc.Golden{Name: "g", Dir: dir, Results: dir, Tolerance: new(0), Update: update}
		if _, err := Check(params, noise, Origin{}); err != nil {
			t.Fatal(err)
		}
	}
}
