package images

import (
	"image"
	"math/rand/v2"
	"testing"
)

type program struct{ readsRegions bool }

func (p *program) PilotReadsRegions(int) bool { return p.readsRegions }

func newCounted(c *Counter, side int) Counted {
	img := Counted{Tally: &Tally{}, Size: image.Pt(side, side)}
	c.Made(img.Size)
	return img
}

func TestWhatEndsADrawCall(t *testing.T) {
	var c Counter
	other := newCounted(&c, 1)
	unmanaged := newCounted(&c, 1)
	unmanaged.Unmanaged = true
	canvas := newCounted(&c, 1)
	move := func(d *CountedDraw) { d.Regions[0] = image.Rect(1, 1, 2, 2) }
	tests := map[string]struct {
		readsRegions bool
		change       func(*CountedDraw)
		ends         bool
	}{
		"nothing":                {true, func(*CountedDraw) {}, false},
		"a source on the atlas":  {false, func(d *CountedDraw) { d.Sources[0] = other }, false},
		"a region":               {false, move, false},
		"a region that is read":  {true, move, true},
		"the target":             {false, func(d *CountedDraw) { d.Target = other }, true},
		"the shader":             {false, func(d *CountedDraw) { d.Shader = &program{} }, true},
		"the blend":              {false, func(d *CountedDraw) { d.Style++ }, true},
		"a uniform":              {false, func(d *CountedDraw) { d.Uniforms[0]++ }, true},
		"an unmanaged source":    {false, func(d *CountedDraw) { d.Sources[0] = unmanaged }, true},
		"a source just drawn on": {false, func(d *CountedDraw) { d.Sources[0] = canvas }, true},
	}
	for name, test := range tests {
		c.Start()
		c.Drawn(&CountedDraw{Target: canvas})
		draw := CountedDraw{Target: newCounted(&c, 1), Shader: &program{test.readsRegions}, Uniforms: []uint32{1}}
		draw.Sources[0] = newCounted(&c, 1)
		c.Drawn(&draw)
		test.change(&draw)
		c.Drawn(&draw)
		want := int64(2)
		if test.ends {
			want++
		}
		if got := c.Counts(); got.Draws != 3 || got.DrawCalls != want {
			t.Errorf("%s: got %+v, want 3 draws in %d calls", name, got, want)
		}
	}
}

func TestPeakBytesFollowTheImagesInUse(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		var c Counter
		all := []Counted{newCounted(&c, 1)}
		held := map[Counted]bool{all[0]: true}
		peak := bytesOfAll(held)
		for range 200 {
			img := all[random.IntN(len(all))]
			switch random.IntN(6) {
			case 0:
				img = newCounted(&c, 1+random.IntN(9))
				all = append(all, img)
				held[img] = true
			case 1:
				c.Deallocated(img)
				delete(held, img)
			case 2:
				c.Written(img)
				held[img] = true
			case 3:
				c.Drawn(&CountedDraw{Target: img})
				held[img] = true
			case 4:
				// This is what a look does.
				copied := newCounted(&c, 100)
				c.Ignore(copied)
				c.Drawn(&CountedDraw{Target: copied})
				c.Deallocated(copied)
			case 5:
				if got := c.Counts().PeakBytes; got != max(peak, bytesOfAll(held)) {
					t.Fatalf("seed %d: the peak is %d, want %d", seed, got, peak)
				}
				c.Start()
				peak = 0
			}
			peak = max(peak, bytesOfAll(held))
		}
	}
}

func bytesOfAll(images map[Counted]bool) int64 {
	var sum int64
	for img := range images {
		sum += bytesOfImage(img.Size)
	}
	return sum
}
