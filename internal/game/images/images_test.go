package images

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func sampleCommand() *Command {
	return &Command{
		Sources:       [4]Hash{1, 2},
		SourceRegions: [4]image.Rectangle{image.Rect(0, 0, 8, 8), image.Rect(0, 0, 8, 8)},
		Clip:          image.Rect(0, 0, 320, 240),
		Vertices:      make([]float32, 48),
		Indices:       []uint32{0, 1, 2, 1, 2, 3},
		Uniforms:      []uint32{7, 7},
	}
}

func TestAnyChangeToAnyDrawChangesTheHash(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	changes := map[string]func(*Command){
		"source":        func(c *Command) { c.Sources[random.IntN(2)]++ },
		"sources":       func(c *Command) { c.Sources[0], c.Sources[1] = c.Sources[1], c.Sources[0] },
		"source region": func(c *Command) { c.SourceRegions[random.IntN(2)].Min.Y++ },
		"clip":          func(c *Command) { c.Clip.Max.X-- },
		"shader":        func(c *Command) { c.Shader[random.IntN(8)]++ },
		"style":         func(c *Command) { c.Style = 1 << random.IntN(64) },
		"vertex":        func(c *Command) { c.Vertices[random.IntN(48)] = 1 + random.Float32() },
		"index":         func(c *Command) { c.Indices[random.IntN(6)]++ },
		"uniform":       func(c *Command) { c.Uniforms = c.Uniforms[:random.IntN(2)] },
	}
	const draws = 50
	hashWith := func(changed int, change func(*Command)) Hash {
		var hash Hash
		for i := range draws {
			command := sampleCommand()
			if i == changed {
				change(command)
			}
			hash = hash.Drawn(command)
		}
		return hash
	}
	unchanged := hashWith(-1, nil)
	for name, change := range changes {
		for changed := range draws {
			if hashWith(changed, change) == unchanged {
				t.Errorf("another %s in draw %d gives the same hash", name, changed)
			}
		}
	}
}

func TestWritesAndSizesChangeTheHash(t *testing.T) {
	var blank Hash
	dot := image.Rect(0, 0, 1, 1)
	hashes := []Hash{
		blank,
		blank.Sized(image.Pt(2, 1)),
		blank.Sized(image.Pt(1, 2)),
		blank.Written(dot, []byte{0, 0, 0, 1}),
		blank.Written(dot, []byte{0, 0, 0, 2}),
		blank.Written(dot.Add(image.Pt(1, 0)), []byte{0, 0, 0, 1}),
	}
	slices.Sort(hashes)
	if different := len(slices.Compact(slices.Clone(hashes))); different != len(hashes) {
		t.Errorf("only %d of %v differ", different, hashes)
	}
}

func TestChurn(t *testing.T) {
	screen := image.Pt(640, 480)
	tests := []struct {
		name string
		// play makes a tick's images, and returns what Made said of the last.
		play func(c *Churn, tick int64) bool
		want bool
	}{
		{"one in every tick", func(c *Churn, tick int64) bool { return c.Made(screen, tick) }, true},
		{"one in every few ticks", func(c *Churn, tick int64) bool { return c.Made(screen, 5*tick) }, true},
		{"one now and then", func(c *Churn, tick int64) bool { return c.Made(screen, 60*tick) }, false},
		{"many in one tick", func(c *Churn, _ int64) bool { return c.Made(screen, 0) }, false},
		{"small ones", func(c *Churn, tick int64) bool { return c.Made(image.Pt(100, 100), tick) }, false},
		{"assets of all sizes", func(c *Churn, tick int64) bool { return c.Made(image.Pt(600+int(tick), 480), tick) }, false},
		{"each one deallocated", func(c *Churn, tick int64) bool {
			defer c.Deallocated(screen)
			return c.Made(screen, tick)
		}, false},
		{"among other sizes", func(c *Churn, tick int64) bool {
			c.Made(image.Pt(200+int(tick), 200), tick)
			return c.Made(screen, tick)
		}, true},
	}
	for _, test := range tests {
		var churn Churn
		var got bool
		for tick := range int64(100) {
			got = test.play(&churn, 1+tick)
		}
		if got != test.want {
			t.Errorf("%s: churns is %v", test.name, got)
		}
	}
}
