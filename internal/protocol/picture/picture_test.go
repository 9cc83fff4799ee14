package picture

import (
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// noise returns an opaque picture whose channels can each be lowered by 20 without wrapping.
func noise(random *rand.Rand, width, height int) *image.RGBA {
	p := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range p.Pix {
		p.Pix[i] = uint8(20 + random.IntN(200))
		if i%4 == 3 {
			p.Pix[i] = 0xff
		}
	}
	return p
}

// perturb returns a copy of p with one channel of some pixels lowered by up to 5. It also
// returns, in reading order, the pixels that were lowered by more than tolerance outside mask.
func perturb(random *rand.Rand, p *image.RGBA, tolerance int, mask image.Rectangle) (*image.RGBA, []image.Point) {
	changed := Of(p)
	var differing []image.Point
	for i := range len(p.Pix) / 4 {
		at := image.Pt(i%p.Rect.Dx(), i/p.Rect.Dx())
		by := max(0, random.IntN(16)-10)
		changed.Pix[4*i+random.IntN(4)] -= uint8(by)
		if by > tolerance && !at.In(mask) {
			differing = append(differing, at)
		}
	}
	return changed, differing
}

func TestCompareFindsExactlyWhatWasChanged(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		a := noise(random, 1+random.IntN(12), 1+random.IntN(12))
		mask := image.Rect(random.IntN(12), random.IntN(12), random.IntN(12), random.IntN(12))
		comparison := Comparison{Tolerance: random.IntN(4), Masks: []image.Rectangle{mask}}
		b, want := perturb(random, a, comparison.Tolerance, mask)
		var box image.Rectangle
		for _, at := range want {
			box = box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
		}

		got := comparison.Compare(a, b)
		wrongFirst := len(want) > 0 && got.First != want[0]
		if got.Pixels != len(want) || got.Box != box || wrongFirst {
			t.Fatalf("seed %d: got %+v, want the pixels %v", seed, got, want)
		}
		if reversed := comparison.Compare(b, a); reversed != got {
			t.Fatalf("seed %d: got %+v one way and %+v the other", seed, got, reversed)
		}

		shown, err := comparison.Show(a, b)
		if err != nil {
			t.Fatal(err)
		}
		eachPixel(a, b, func(at image.Point, _ int) {
			if marked := shown.RGBAAt(at.X, at.Y) == MarkedColor; marked != slices.Contains(want, at) {
				t.Fatalf("seed %d: %v is marked: %t", seed, at, marked)
			}
		})
	}
}

func TestPixelsThatOnlyOneHasDiffer(t *testing.T) {
	wide := image.NewRGBA(image.Rect(0, 0, 3, 1))
	tall := image.NewRGBA(image.Rect(0, 0, 1, 2))
	got := Comparison{Tolerance: 255}.Compare(wide, tall)
	if got.Pixels != 3 || got.Box != image.Rect(0, 0, 3, 2) {
		t.Errorf("got %+v", got)
	}
}

func TestEnlargingRepeatsPixelsAndShrinkingUndoesIt(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 1))
		p := noise(random, 9, 7)
		factor := 2 + random.IntN(5)
		region := image.Rect(random.IntN(4), random.IntN(3), 5+random.IntN(5), 4+random.IntN(4))

		large, scale, err := Framing{Region: region, Scale: float64(factor)}.Apply(p)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if scale != float64(factor) || large.Rect.Size() != region.Size().Mul(factor) {
			t.Fatalf("seed %d: got %v at scale %v", seed, large.Rect, scale)
		}
		eachPixel(large, large, func(at image.Point, _ int) {
			from := at.Div(factor).Add(region.Min)
			if large.RGBAAt(at.X, at.Y) != p.RGBAAt(from.X, from.Y) {
				t.Fatalf("seed %d: %v is not from %v", seed, at, from)
			}
		})

		small, _, _ := Framing{MaxSize: max(region.Dx(), region.Dy())}.Apply(large)
		part, _ := Crop(p, region)
		if !slices.Equal(small.Pix, part.Pix) {
			t.Fatalf("seed %d: shrinking gave another picture", seed)
		}
	}
}

func TestMaxSizeKeepsAThinLine(t *testing.T) {
	p := image.NewRGBA(image.Rect(0, 0, 4, 1))
	p.SetRGBA(0, 0, color.RGBA{R: 200, G: 200, B: 200, A: 200})
	small, scale, _ := Framing{MaxSize: 1}.Apply(p)
	if small.Pix[0] != 50 || scale != 0.25 {
		t.Errorf("got %v at scale %v", small.Pix, scale)
	}
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	p := image.NewRGBA(image.Rect(0, 0, 640, 480))
	tests := map[string]Framing{
		"600,0,41,1 does not lie within the 640x480": {Region: image.Rect(600, 0, 641, 1)},
		"163840x122880 is over the limit":            {Scale: 256},
	}
	for want, framing := range tests {
		if _, _, err := framing.Apply(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTextSurvivesInAPNGThatStillDecodes(t *testing.T) {
	p := noise(rand.New(rand.NewPCG(1, 2)), 5, 4)
	data, err := Encode(p)
	if err != nil {
		t.Fatal(err)
	}
	data = WithText(data, "mine", "a\x00b")
	data = WithText(data, "mine too", "c")
	if back, err := Decode(data); err != nil || !slices.Equal(back.Pix, p.Pix) {
		t.Fatalf("the picture does not come back: %v", err)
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
	p := image.NewRGBA(image.Rect(0, 0, 4, 1))
	halfRed := color.RGBA{R: 128, A: 128}
	p.SetRGBA(0, 0, color.RGBA{R: 1, G: 2, B: 3, A: 255})
	p.SetRGBA(1, 0, halfRed)
	p.SetRGBA(3, 0, halfRed)
	var got []string
	for _, tally := range Palette(p) {
		got = append(got, strings.Repeat("*", tally.Count)+Hex(tally.Color))
	}
	if want := []string{"**#ff000080", "*#010203", "*#00000000"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
