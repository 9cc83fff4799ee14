package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func noise(r *rand.Rand, width, height int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range p.Pix {
		if p.Pix[i] = uint8(20 + r.IntN(200)); i%4 == 3 {
			p.Pix[i] = 0xff
		}
	}
	return p
}

func TestCompareFindsExactlyWhatWasChanged(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		a := noise(r, 1+r.IntN(12), 1+r.IntN(12))
		b, mask := Of(a), image.Rect(r.IntN(12), r.IntN(12), r.IntN(12), r.IntN(12))
		c := Comparison{Tolerance: r.IntN(4), Masks: []image.Rectangle{mask}}
		var want []image.Point
		var box image.Rectangle
		for i := range len(a.Pix) / 4 {
			by, at := max(0, r.IntN(16)-10), image.Pt(i%a.Rect.Dx(), i/a.Rect.Dx())
			if b.Pix[4*i+r.IntN(4)] -= uint8(by); by > c.Tolerance && !at.In(mask) {
				want, box = append(want, at), box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
			}
		}
		d := c.Compare(a, b)
		if d.Pixels != len(want) || d.Box != box || len(want) > 0 && d.First != want[0] || d != c.Compare(b, a) {
			t.Fatalf("seed %d: got %+v, want the pixels %v", seed, d, want)
		}
		shown, _ := c.Show(a, b)
		each(a, b, func(at image.Point, _ int) {
			if marked := shown.RGBAAt(at.X, at.Y) == Marked; marked != slices.Contains(want, at) {
				t.Fatalf("seed %d: %v is marked: %t", seed, at, marked)
			}
		})
	}
}

func TestPixelsThatOnlyOneHasDiffer(t *testing.T) {
	wide, tall := image.NewRGBA(image.Rect(0, 0, 3, 1)), image.NewRGBA(image.Rect(0, 0, 1, 2))
	if d := (Comparison{Tolerance: 255}).Compare(wide, tall); d.Pixels != 3 || d.Box != image.Rect(0, 0, 3, 2) {
		t.Errorf("got %+v", d)
	}
}

func TestEnlargingRepeatsPixelsAndShrinkingUndoesIt(t *testing.T) {
	for seed := range uint64(50) {
		r := rand.New(rand.NewPCG(seed, 1))
		p, by, region := noise(r, 9, 7), 2+r.IntN(5), image.Rect(r.IntN(4), r.IntN(3), 5+r.IntN(5), 4+r.IntN(4))
		large, scale, err := Framing{Region: region, Scale: float64(by)}.Apply(p)
		if err != nil || scale != float64(by) || large.Rect.Size() != region.Size().Mul(by) {
			t.Fatalf("seed %d: got %v at scale %v, %v", seed, large.Rect, scale, err)
		}
		each(large, large, func(at image.Point, _ int) {
			if from := at.Div(by).Add(region.Min); large.RGBAAt(at.X, at.Y) != p.RGBAAt(from.X, from.Y) {
				t.Fatalf("seed %d: %v is not from %v", seed, at, from)
			}
		})
		small, _, _ := Framing{MaxSize: max(region.Dx(), region.Dy())}.Apply(large)
		if part, _ := Crop(p, region); !slices.Equal(small.Pix, part.Pix) {
			t.Fatalf("seed %d: shrinking gave another picture", seed)
		}
	}
}

func TestMaxSizeKeepsAThinLine(t *testing.T) {
	p := image.NewRGBA(image.Rect(0, 0, 4, 1))
	p.SetRGBA(0, 0, color.RGBA{200, 200, 200, 200})
	if small, scale, _ := (Framing{MaxSize: 1}).Apply(p); small.Pix[0] != 50 || scale != 0.25 {
		t.Errorf("got %v at scale %v", small.Pix, scale)
	}
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	p := image.NewRGBA(image.Rect(0, 0, 640, 480))
	for want, f := range map[string]Framing{
		"600,0,41,1 does not lie within the 640x480": {Region: image.Rect(600, 0, 641, 1)},
		"163840x122880 is over the limit":            {Scale: 256},
	} {
		if _, _, err := f.Apply(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTextSurvivesInAPNGThatStillDecodes(t *testing.T) {
	p := noise(rand.New(rand.NewPCG(1, 2)), 5, 4)
	data, _ := Encode(p)
	data = WithText(WithText(data, "mine", "a\x00b"), "mine too", "c")
	if back, err := Decode(data); err != nil || !slices.Equal(back.Pix, p.Pix) {
		t.Fatal(err)
	}
	if text, found := Text(data, "mine"); text != "a\x00b" || !found {
		t.Errorf("got %q", text)
	}
	for n := range data {
		if _, found := Text(data[:n], "other"); found {
			t.Errorf("found what is not there in %d bytes", n)
		}
	}
}

func TestPaletteCountsAndNames(t *testing.T) {
	p := &image.RGBA{Rect: image.Rect(0, 0, 4, 1), Stride: 16, Pix: []byte{1, 2, 3, 255, 128, 0, 0, 128, 0, 0, 0, 0, 128, 0, 0, 128}}
	var got []string
	for _, tally := range Palette(p) {
		got = append(got, strings.Repeat("*", tally.Count)+Hex(tally.Color))
	}
	if want := []string{"**#ff000080", "*#010203", "*#00000000"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
