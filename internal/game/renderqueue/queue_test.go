package renderqueue

import (
	"image"
	"math/rand/v2"
	"testing"
)

var (
	whole       = image.Rect(0, 0, side, side)
	quadIndices = []uint32{0, 1, 2, 1, 2, 3}
)

func quad(x0, y0, x1, y1 float32) []float32 { return []float32{x0, y0, x1, y0, x0, y1, x1, y1} }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

const textureCount = 5

// comparison gives the same random work to one device directly, and to another through a queue.
type comparison struct {
	t      *testing.T
	seed   uint64
	random *rand.Rand
	shader *Shader

	direct         *fakeDevice
	directTextures [textureCount]*Texture

	queue          *Queue
	queued         *fakeDevice
	queuedTextures [textureCount]*Texture

	// Every job reuses these slices, as the engine does its own.
	vertices []float32
	uniforms []uint32
	pixels   []byte
}

func newComparison(t *testing.T, seed uint64) *comparison {
	c := &comparison{
		t:        t,
		seed:     seed,
		random:   rand.New(rand.NewPCG(seed, 0)),
		shader:   &Shader{},
		direct:   &fakeDevice{t: t},
		queued:   &fakeDevice{t: t},
		vertices: make([]float32, 4*testStride),
		uniforms: make([]uint32, 1),
		pixels:   make([]byte, 1),
	}
	c.queue = NewQueue(c.queued, testStride)
	for i := range textureCount {
		c.newTexture(i)
	}
	return c
}

func (c *comparison) newTexture(i int) {
	c.directTextures[i] = &Texture{}
	c.queuedTextures[i] = &Texture{}
}

// randomRegion favours large regions, so that jobs often cover each other.
func (c *comparison) randomRegion() image.Rectangle {
	r := c.random
	anywhere := image.Rect(r.IntN(side), r.IntN(side), r.IntN(side), r.IntN(side))
	leftHalf := image.Rect(0, 0, side/2, side)
	choices := []image.Rectangle{whole, whole, leftHalf, anywhere}
	return choices[r.IntN(len(choices))]
}

// step does one random thing with one texture.
func (c *comparison) step() {
	i := c.random.IntN(textureCount)
	percent := c.random.IntN(100)
	lookPercent := int(c.seed % 3)
	switch {
	case percent < 70:
		c.draw(i)
	case percent < 75:
		c.write(i)
	case percent < 78:
		c.queue.ReleaseTexture(c.queuedTextures[i])
		c.newTexture(i)
	case percent < 78+lookPercent:
		c.look(i)
	default:
		check(c.t, c.queue.EndFrame())
	}
}

func (c *comparison) draw(dst int) {
	clip := c.randomRegion()
	box := c.randomRegion()
	// One draw in four has edges that lie inside pixels.
	var offset float32
	if c.random.IntN(4) == 0 {
		offset = c.random.Float32()
	}
	copy(c.vertices, quad(float32(box.Min.X)+offset, float32(box.Min.Y), float32(box.Max.X), float32(box.Max.Y)+offset))
	c.uniforms[0] = c.random.Uint32()

	direct := Draw{
		Dst:      c.directTextures[dst],
		Shader:   c.shader,
		Clip:     clip,
		Count:    indicesPerQuad,
		Uniforms: c.uniforms,
		Replaces: c.random.IntN(2) == 0,
	}
	queued := direct
	queued.Dst = c.queuedTextures[dst]
	// About half of the draws have a source.
	if src := c.random.IntN(2 * textureCount); src < textureCount && src != dst {
		direct.Srcs[src%Sources] = c.directTextures[src]
		queued.Srcs[src%Sources] = c.queuedTextures[src]
	}
	check(c.t, c.direct.SetVertices(c.vertices, quadIndices))
	check(c.t, c.direct.Draw(direct))
	c.queue.SetVertices(c.vertices, quadIndices)
	c.queue.Draw(&queued)
}

func (c *comparison) write(i int) {
	region := c.randomRegion()
	c.pixels[0] = byte(c.random.Uint32())
	check(c.t, c.direct.Write(c.directTextures[i], region, c.pixels))
	c.queue.Write(c.queuedTextures[i], region, c.pixels)
}

// look checks that a texture is the same on both devices.
func (c *comparison) look(i int) {
	check(c.t, c.queue.Settle(c.queuedTextures[i]))
	if c.queued.texture(c.queuedTextures[i]).pixels != c.direct.texture(c.directTextures[i]).pixels {
		c.t.Fatalf("seed %d: texture %d differs", c.seed, i)
	}
}

// finish looks at and releases every texture, and checks that nothing is left.
func (c *comparison) finish() {
	q := c.queue
	for i, texture := range c.queuedTextures {
		c.look(i)
		q.ReleaseTexture(texture)
	}
	check(c.t, q.EndFrame())
	q.sweep()
	if c.queued.liveTextures != 0 || q.size != 0 || len(q.jobs) != 0 {
		c.t.Fatalf("seed %d: %d textures, %d bytes and %d jobs are left", c.seed, c.queued.liveTextures, q.size, len(q.jobs))
	}
}

func TestQueuedWorkGivesTheSamePixelsAsDirectWork(t *testing.T) {
	var asked, done int
	for seed := range uint64(90) {
		c := newComparison(t, seed)
		for range 1000 {
			c.step()
		}
		c.finish()
		asked += c.direct.jobsDone
		done += c.queued.jobsDone
	}
	if done > asked/2 {
		t.Errorf("%d of %d jobs were done", done, asked)
	}
}

func TestOnlyWhatIsSeenIsDone(t *testing.T) {
	device := &fakeDevice{t: t}
	q := NewQueue(device, testStride)
	var sprites, layer, trail, screen Texture
	draw := func(dst, src *Texture) {
		q.SetVertices(quad(0, 0, side, side), quadIndices)
		q.Draw(&Draw{
			Dst:      dst,
			Srcs:     [Sources]*Texture{src},
			Shader:   &Shader{},
			Clip:     whole,
			Count:    indicesPerQuad,
			Uniforms: []uint32{1},
			Replaces: src == nil,
		})
	}
	fill := func(dst *Texture) { draw(dst, nil) }
	drawFrame := func() {
		fill(&layer)
		draw(&layer, &sprites)
		fill(&screen)
		draw(&screen, &layer)
		check(t, q.EndFrame())
		if q.frames() > 2*maxFrames+recentFrames {
			t.Fatalf("work from %d frames is waiting", q.frames())
		}
	}

	q.Write(&sprites, whole, []byte{1})
	for range 10_000 {
		drawFrame()
	}
	check(t, q.Settle(&layer))
	if device.jobsDone != 3 {
		t.Errorf("the layer took %d jobs, not its own two and the sprites' one", device.jobsDone)
	}
	check(t, q.Settle(&screen))
	if device.jobsDone != 5 {
		t.Errorf("the screen brought that to %d, not 5", device.jobsDone)
	}

	for range 10_000 {
		draw(&trail, &sprites)
		drawFrame()
	}
	check(t, q.Settle(&trail))
	if device.jobsDone != 10_005 {
		t.Errorf("an image that accumulates brought that to %d, not 10005", device.jobsDone)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	q := NewQueue(&fakeDevice{t: t}, testStride)
	pixels := make([]byte, 8<<20)
	for range 40 {
		q.Write(&Texture{}, whole, pixels)
		check(t, q.EndFrame())
		if q.size > 2*maxSize || q.spareSize > maxSpare {
			t.Fatalf("it holds %d bytes, and %d spare", q.size, q.spareSize)
		}
	}
}
