package film

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
)

// scene returns pictures of which each has a patch of the last painted over, or none.
func scene(r *rand.Rand, n, colors int) (pictures []*image.RGBA) {
	p := image.NewRGBA(image.Rect(0, 0, 1+r.IntN(40), 1+r.IntN(40)))
	draw.Draw(p, p.Rect, image.Black, image.Point{}, draw.Src)
	for range n {
		p = picture.Of(p)
		patch := image.Rect(r.IntN(40), r.IntN(40), r.IntN(40), r.IntN(40)).Intersect(p.Rect)
		for y := patch.Min.Y; y < patch.Max.Y; y++ {
			for x := patch.Min.X; x < patch.Max.X; x++ {
				c := r.IntN(colors)
				copy(p.Pix[p.PixOffset(x, y):], []byte{byte(c), byte(c >> 8), byte(c * 7)})
			}
		}
		pictures = append(pictures, p)
	}
	return pictures
}

func reelOf(pictures []*image.RGBA, budget int, apart time.Duration) *Reel {
	reel := NewReel(budget)
	for i, p := range pictures {
		reel.Add(Frame{Tick: int64(i + 1), At: time.Duration(i) * apart, Length: apart}, p)
	}
	return reel
}

// played returns what the standard library's decoder shows in each hundredth of a second.
func played(t *testing.T, frames []Frame) (shown []*image.RGBA) {
	t.Helper()
	c := cut{frames: frames}
	if err := c.measure(); err != nil {
		t.Fatal(err)
	}
	data, _ := encodeGIF(c)
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rectangle{Max: c.size})
	for i, part := range decoded.Image {
		if decoded.Delay[i] < minDelay {
			t.Fatalf("a frame lasts %d hundredths", decoded.Delay[i])
		}
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
		for range decoded.Delay[i] {
			shown = append(shown, picture.Of(screen))
		}
	}
	return shown
}

func TestAGIFOfFewColoursShowsEachFrameExactlyAndOnTime(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 0))
		pictures := scene(r, 1+r.IntN(8), 1+r.IntN(255))
		shown := played(t, reelOf(pictures, 1<<30, 3*hundredth).Frames())
		if len(shown) != 3*len(pictures) {
			t.Fatalf("seed %d: %d frames last %d hundredths", seed, len(pictures), len(shown))
		}
		for at, p := range shown {
			if !slices.Equal(p.Pix, pictures[at/3].Pix) {
				t.Fatalf("seed %d: frame %d is wrong", seed, at/3)
			}
		}
	}
}

func TestAGIFOfManyColoursAndEveryTickIsCloseAndKeepsTime(t *testing.T) {
	pictures := scene(rand.New(rand.NewPCG(5, 0)), 120, 2000)
	shown := played(t, reelOf(pictures, 1<<30, time.Second/60).Frames())
	if n := len(shown); n < 200 || n > 201 {
		t.Errorf("two seconds last %d hundredths", n)
	}
	if d := (picture.Comparison{Tolerance: 24}).Compare(shown[len(shown)-1], pictures[119]); d.Pixels > 0 {
		t.Errorf("the last frame is off: %+v", d)
	}
}

func TestAReelKeepsTheLatestThatFit(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 1))
		pictures, budget := scene(r, 30, 500), r.IntN(20_000)
		reel := reelOf(pictures, budget, time.Second)
		frames, size := reel.Frames(), 0
		for i, f := range frames {
			if size += frameSize; i == 0 || !f.Same(frames[i-1]) {
				size += len(f.packed)
			}
			if at := len(pictures) - len(frames) + i; f.Tick != int64(at+1) || !slices.Equal(f.Picture().Pix, pictures[at].Pix) {
				t.Fatalf("seed %d: frame %d is not that of tick %d", seed, i, at+1)
			}
		}
		if size != reel.Size() || size > budget && len(frames) != 1 || reel.Dropped() != (len(frames) < 30) {
			t.Fatalf("seed %d: %d frames take %d bytes, by its count %d, of %d", seed, len(frames), size, reel.Size(), budget)
		}
	}
}

func TestThinCountsFromTheEnd(t *testing.T) {
	var ticks []int64
	for _, f := range Thin(reelOf(scene(rand.New(rand.NewPCG(1, 1)), 20, 2), 1<<30, 1).Frames(), 10, 3) {
		ticks = append(ticks, f.Tick)
	}
	if !slices.Equal(ticks, []int64{11, 14, 17, 20}) {
		t.Errorf("got the ticks %v", ticks)
	}
}
