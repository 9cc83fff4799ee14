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

// unlimited is a budget that no reel in these tests reaches.
const unlimited = 1 << 30

// randomPictures returns n pictures. Each is the one before with a random rectangle, which may be empty, painted over.
func randomPictures(r *rand.Rand, n, colors int) []*image.RGBA {
	const maxSide = 40
	p := image.NewRGBA(image.Rect(0, 0, 1+r.IntN(maxSide), 1+r.IntN(maxSide)))
	draw.Draw(p, p.Rect, image.Black, image.Point{}, draw.Src)
	var pictures []*image.RGBA
	for range n {
		p = picture.Of(p)
		patch := image.Rect(r.IntN(maxSide), r.IntN(maxSide), r.IntN(maxSide), r.IntN(maxSide)).Intersect(p.Rect)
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

// reelOf returns a reel to which pictures have been added, as the ticks from 1 on.
func reelOf(pictures []*image.RGBA, budget int, apart time.Duration) *Reel {
	reel := NewReel(budget)
	for i, p := range pictures {
		reel.Add(Frame{Tick: int64(i + 1), At: time.Duration(i) * apart, Length: apart}, p)
	}
	return reel
}

// playGIF encodes frames, and returns what the standard library's decoder shows in each hundredth of a second.
func playGIF(t *testing.T, frames []Frame) []*image.RGBA {
	t.Helper()
	c, err := newClip(frames, picture.Framing{})
	if err != nil {
		t.Fatal(err)
	}
	data, err := encodeGIF(c)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var shown []*image.RGBA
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
		pictures := randomPictures(r, 1+r.IntN(8), 1+r.IntN(255))
		shown := playGIF(t, reelOf(pictures, unlimited, 3*hundredth).Frames())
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
	pictures := randomPictures(rand.New(rand.NewPCG(5, 0)), 120, 2000)
	shown := playGIF(t, reelOf(pictures, unlimited, time.Second/60).Frames())
	if n := len(shown); n < 200 || n > 201 {
		t.Errorf("two seconds last %d hundredths", n)
	}
	comparison := picture.Comparison{Tolerance: 24}
	diff := comparison.Compare(shown[len(shown)-1], pictures[len(pictures)-1])
	if diff.Pixels > 0 {
		t.Errorf("the last frame is off: %+v", diff)
	}
}

// sizeOf counts the bytes of frames afresh.
func sizeOf(frames []Frame) int {
	size := 0
	for i, f := range frames {
		size += frameOverhead
		if i == 0 || !f.Same(frames[i-1]) {
			size += len(f.compressed)
		}
	}
	return size
}

func TestAReelKeepsTheLatestThatFit(t *testing.T) {
	for seed := range uint64(100) {
		r := rand.New(rand.NewPCG(seed, 1))
		pictures := randomPictures(r, 30, 500)
		budget := r.IntN(20_000)
		reel := reelOf(pictures, budget, time.Second)
		frames := reel.Frames()
		dropped := len(pictures) - len(frames)
		for i, f := range frames {
			tick := int64(dropped + i + 1)
			if f.Tick != tick || !slices.Equal(f.Picture().Pix, pictures[dropped+i].Pix) {
				t.Fatalf("seed %d: frame %d is not that of tick %d", seed, i, tick)
			}
		}
		size := sizeOf(frames)
		if size != reel.Size() {
			t.Fatalf("seed %d: the frames take %d bytes, but the reel counts %d", seed, size, reel.Size())
		}
		if size > budget && len(frames) != 1 {
			t.Fatalf("seed %d: %d frames take %d bytes of %d", seed, len(frames), size, budget)
		}
		if reel.Dropped() != (dropped > 0) {
			t.Fatalf("seed %d: %d frames were dropped, but Dropped is %t", seed, dropped, reel.Dropped())
		}
	}
}

func TestThinCountsFromTheEnd(t *testing.T) {
	pictures := randomPictures(rand.New(rand.NewPCG(1, 1)), 20, 2)
	frames := reelOf(pictures, unlimited, time.Second).Frames()
	var ticks []int64
	for _, f := range Thin(frames, 10, 3) {
		ticks = append(ticks, f.Tick)
	}
	if !slices.Equal(ticks, []int64{11, 14, 17, 20}) {
		t.Errorf("got the ticks %v", ticks)
	}
}
