package renderqueue

import (
	"image"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

const textureCount = 5

// lookRates has how many steps in a thousand are looks, for different seeds.
var lookRates = [3]int{0, 3, 30}

// comparison gives the same random work to one device directly, and to another through a queue.
type comparison struct {
	t       *testing.T
	seed    uint64
	random  *rand.Rand
	shaders []*Shader

	direct         *fakeDevice
	directTextures [textureCount]*Texture

	queue          *Queue
	queued         *fakeDevice
	queuedTextures [textureCount]*Texture

	// Every job reuses these slices, as the engine does its own.
	vertices []float32
	indices  []uint32
	uniforms []uint32
}

func newComparison(t *testing.T, seed uint64) *comparison {
	c := &comparison{
		t:       t,
		seed:    seed,
		random:  rand.New(rand.NewPCG(seed, 0)),
		shaders: []*Shader{{}, {ReadsAtVertices: true}, {ReadsAtVertices: true}},
		direct:  &fakeDevice{t: t},
	}
	c.queue, c.queued = newTestQueue(t)
	c.queue.limits = limits{
		sweepGrowth: c.random.IntN(4000),
		frames:      c.random.IntN(20),
		memory:      c.random.IntN(20_000),
		segment:     c.random.IntN(3000),
		file:        c.random.Int64N(100_000),
		resources:   c.random.IntN(2000),
	}
	if seed%10 == 0 {
		c.queue.backlog.dir = os.DevNull
	}
	for i := range textureCount {
		c.newTexture(i)
	}
	return c
}

func (c *comparison) newTexture(i int) {
	c.directTextures[i] = &Texture{}
	c.queuedTextures[i] = c.queue.NewTexture(side, side)
}

// randomRegion favours a few regions, so that jobs often cover each other, or miss each other.
func (c *comparison) randomRegion() image.Rectangle {
	r := c.random
	anywhere := image.Rect(r.IntN(side), r.IntN(side), r.IntN(side), r.IntN(side))
	choices := []image.Rectangle{whole, left, right, anywhere}
	return choices[r.IntN(len(choices))]
}

// step does one random thing with one texture.
func (c *comparison) step() {
	i := c.random.IntN(textureCount)
	permille := c.random.IntN(1000)
	lookPermille := lookRates[c.seed%3]
	switch {
	case permille < 600:
		c.draw()
	case permille < 650:
		c.write(i)
	case permille < 680:
		c.queue.ReleaseTexture(c.queuedTextures[i])
		c.newTexture(i)
	case permille < 680+lookPermille:
		c.look(i, c.randomRegion())
	case permille < 685+lookPermille:
		c.disturb(i)
	default:
		check(c.t, c.queue.EndFrame())
	}
}

// draw makes a few draws of a few quads each, which share their vertices' buffer.
func (c *comparison) draw() {
	c.vertices = c.vertices[:0]
	c.indices = c.indices[:0]
	var counts []int
	for range 1 + c.random.IntN(2) {
		quads := 1 + c.random.IntN(2)
		for range quads {
			c.addQuad()
		}
		counts = append(counts, quads*indicesPerQuad)
	}
	check(c.t, c.direct.SetVertices(c.vertices, c.indices))
	c.queue.SetVertices(c.vertices, c.indices)
	first := 0
	for _, count := range counts {
		c.drawIndices(first, count)
		first += count
	}
}

func (c *comparison) addQuad() {
	base := uint32(len(c.vertices) / testStride)
	for _, index := range quadIndices {
		c.indices = append(c.indices, base+index)
	}
	vertices := quad(c.randomRegion(), c.randomRegion())
	// One quad in four has edges that lie inside pixels.
	if c.random.IntN(4) == 0 {
		offset := c.random.Float32()
		vertices[0] += offset
		vertices[2*testStride] += offset
	}
	c.vertices = append(c.vertices, vertices...)
}

func (c *comparison) drawIndices(first, count int) {
	c.uniforms = c.uniforms[:0]
	for range c.random.IntN(40) {
		c.uniforms = append(c.uniforms, c.random.Uint32N(3))
	}
	dst := c.random.IntN(textureCount)
	direct := Draw{
		Dst:      c.directTextures[dst],
		Shader:   c.shaders[c.random.IntN(len(c.shaders))],
		Clip:     c.randomRegion(),
		First:    first,
		Count:    count,
		Uniforms: c.uniforms,
		Style:    c.random.Uint64(),
		Replaces: c.random.IntN(2) == 0,
	}
	queued := direct
	queued.Dst = c.queuedTextures[dst]
	// About half of the draws have a source.
	if src := c.random.IntN(2 * textureCount); src < textureCount && src != dst {
		direct.Srcs[src%Sources] = c.directTextures[src]
		queued.Srcs[src%Sources] = c.queuedTextures[src]
	}
	check(c.t, c.direct.Draw(direct))
	c.queue.Draw(&queued)
}

func (c *comparison) write(i int) {
	region := c.randomRegion()
	pixels := pixelsFor(region)
	for n := range pixels {
		pixels[n] = byte(c.random.IntN(2))
	}
	check(c.t, c.direct.Write(c.directTextures[i], region, pixels))
	c.queue.Write(c.queuedTextures[i], region, pixels)
}

// look checks that a region of a texture is the same on both devices.
func (c *comparison) look(i int, region image.Rectangle) {
	want := pixelsFor(region)
	check(c.t, c.direct.Read(c.directTextures[i], region, want))
	if got := read(c.t, c.queue, c.queuedTextures[i], region, &Look{}); !slices.Equal(got, want) {
		c.t.Fatalf("seed %d: texture %d differs in %v", c.seed, i, region)
	}
}

// disturb looks in a way that must not change what later looks see.
func (c *comparison) disturb(i int) {
	look := &Look{
		Quick:   c.random.IntN(2) == 0,
		GivenUp: func() bool { return c.random.IntN(2) == 0 },
	}
	before := c.queued.jobsDone
	got := read(c.t, c.queue, c.queuedTextures[i], whole, look)
	c.queued.jobsDone = before

	want := pixelsFor(whole)
	check(c.t, c.direct.Read(c.directTextures[i], whole, want))
	if look.Skipped == 0 && !look.Unfinished && !slices.Equal(got, want) {
		c.t.Fatalf("seed %d: texture %d differs, though the look has left nothing out: %+v", c.seed, i, look)
	}
}

// finish looks at and releases every texture, and checks that nothing is left.
func (c *comparison) finish() {
	q := c.queue
	for i, texture := range c.queuedTextures {
		c.look(i, whole)
		q.ReleaseTexture(texture)
	}
	q.dropCurrent()
	q.pass++
	_, err := q.plan(neededJobs{q})
	check(c.t, err)
	q.tidy()

	stats := q.meter.Stats()
	left := []int64{
		int64(c.queued.liveTextures), int64(len(q.jobs)), int64(q.backlog.resources),
		stats.TextureBytes, stats.RenderedBytes, stats.WaitingFrames, stats.WaitingBytes,
	}
	if slices.Max(left) != 0 || slices.Min(left) != 0 {
		c.t.Fatalf("seed %d: something is left: %v", c.seed, left)
	}
}

func TestQueuedWorkGivesTheSamePixelsAsDirectWork(t *testing.T) {
	var asked, done, withBacklog int
	const seeds = 150
	for seed := range uint64(seeds) {
		c := newComparison(t, seed)
		for range 1000 {
			c.step()
		}
		c.finish()
		asked += c.direct.jobsDone
		done += c.queued.jobsDone
		if c.queue.backlog.file != nil {
			withBacklog++
		}
	}
	if done > asked*3/4 || withBacklog < seeds/2 {
		t.Errorf("%d of %d jobs were done, and %d of %d runs had a backlog", done, asked, withBacklog, seeds)
	}
}

func TestPackedWordsUnpackAsTheyWere(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	randomWords := func() []uint32 {
		words := make([]uint32, random.IntN(4*groupSize))
		for i := range words {
			words[i] = random.Uint32N(100) / 95
		}
		return words
	}
	for range 2000 {
		words, reference := randomWords(), randomWords()
		const after = 7
		packed := append(pack(nil, words, reference), after)
		got, rest := unpack(packed, reference)
		if !slices.Equal(got, words) || !slices.Equal(rest, []uint32{after}) {
			t.Fatalf("%v against %v came back as %v, and then %v", words, reference, got, rest)
		}
	}
}
