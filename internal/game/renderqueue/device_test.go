package renderqueue

import (
	"image"
	"slices"
	"testing"
)

const (
	// side is the width and the height of every texture in these tests.
	side = 8
	// testStride is the size of a vertex that has only its two places.
	testStride = 4
)

// fakeDevice is a Device on which each pixel is a hash of all that has led to it.
type fakeDevice struct {
	t        *testing.T
	vertices []float32
	indices  []uint32
	// jobsDone counts the draws and the writes.
	jobsDone int
	// liveTextures counts the textures that have been used and not freed, and mostTextures is its peak.
	liveTextures, mostTextures int
	// screenDraws counts the draws on the screen in the run under way, and presented has that count for each Present.
	screenDraws int
	presented   []int
}

// fakeTexture is the Handle of a texture on a fakeDevice.
type fakeTexture struct {
	pixels [side][side]uint32
	freed  bool
}

// texture returns the Handle of t, and makes it on first use.
func (f *fakeDevice) texture(t *Texture) *fakeTexture {
	if t.Handle == nil {
		t.Handle = &fakeTexture{}
		f.liveTextures++
		f.mostTextures = max(f.mostTextures, f.liveTextures)
	}
	handle := t.Handle.(*fakeTexture)
	if handle.freed {
		f.t.Fatal("a texture is used after it has been freed")
	}
	return handle
}

func (f *fakeDevice) Run(work func() error) error {
	err := work()
	if f.screenDraws > 0 {
		f.t.Fatal("the screen is drawn on in a run that does not present it")
	}
	return err
}

func (f *fakeDevice) Present(work func() error) error {
	err := work()
	f.presented = append(f.presented, f.screenDraws)
	f.screenDraws = 0
	return err
}

func (f *fakeDevice) Free(handle any) {
	if texture, ok := handle.(*fakeTexture); ok {
		texture.freed = true
		f.liveTextures--
	}
}

func (f *fakeDevice) SetVertices(vertices []float32, indices []uint32) error {
	f.vertices = slices.Clone(vertices)
	f.indices = slices.Clone(indices)
	return nil
}

func hash(a, b uint32) uint32 { return (a^(b>>7)^b)*0x9e3779b9 + 1 }

// colourOf returns the colour of a quad, which depends on the draw's style and uniforms, and
// on every pixel of its sources that its shader may read.
func (f *fakeDevice) colourOf(d Draw, topLeft, bottomRight []float32) uint32 {
	colour := hash(uint32(d.Style), uint32(d.Style>>32))
	for _, uniform := range d.Uniforms {
		colour = hash(colour, uniform)
	}
	read := whole
	if d.Shader.ReadsAtVertices {
		places := image.Rect(int(topLeft[2]), int(topLeft[3]), int(bottomRight[2]), int(bottomRight[3]))
		read = places.Inset(-1).Intersect(whole)
	}
	for _, src := range d.Srcs {
		if src != nil {
			pixels := &f.texture(src).pixels
			forEachPixel(read, func(x, y int) { colour = hash(colour, pixels[y][x]) })
		}
	}
	return colour
}

// Draw takes each pair of triangles for an upright rectangle, and paints the pixels whose centres are in it.
func (f *fakeDevice) Draw(d Draw) error {
	f.jobsDone++
	if d.Dst.Screen {
		f.screenDraws++
	}
	pixels := &f.texture(d.Dst).pixels
	for first := d.First; first < d.First+d.Count; first += indicesPerQuad {
		topLeft := f.vertices[testStride*f.indices[first]:]
		bottomRight := f.vertices[testStride*f.indices[first+indicesPerQuad-1]:]
		colour := f.colourOf(d, topLeft, bottomRight)
		forEachPixel(d.Clip, func(x, y int) {
			if !centreIsBetween(x, topLeft[0], bottomRight[0]) || !centreIsBetween(y, topLeft[1], bottomRight[1]) {
				return
			}
			if d.Replaces {
				pixels[y][x] = colour
			} else {
				pixels[y][x] = hash(pixels[y][x], colour)
			}
		})
	}
	return nil
}

func (f *fakeDevice) Write(t *Texture, region image.Rectangle, pixels []byte) error {
	f.jobsDone++
	texture := f.texture(t)
	words := view[uint32](pixels)
	forEachPixel(region, func(x, y int) {
		texture.pixels[y][x] = words[0]
		words = words[1:]
	})
	return nil
}

func (f *fakeDevice) Read(t *Texture, region image.Rectangle, pixels []byte) error {
	texture := f.texture(t)
	words := view[uint32](pixels)
	forEachPixel(region, func(x, y int) {
		words[0] = texture.pixels[y][x]
		words = words[1:]
	})
	return nil
}

func centreIsBetween(pixel int, from, to float32) bool {
	centre := float32(pixel) + 0.5
	return from <= centre && centre < to
}

func forEachPixel(r image.Rectangle, visit func(x, y int)) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			visit(x, y)
		}
	}
}
