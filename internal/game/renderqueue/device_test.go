package renderqueue

import (
	"image"
	"slices"
	"testing"
)

const (
	// side is the width and the height of every texture in these tests.
	side = 8
	// testStride is the size of a vertex that has only its position.
	testStride = 2
)

// fakeDevice is a Device on which each pixel is a hash of all that has led to it.
type fakeDevice struct {
	t        *testing.T
	vertices []float32
	indices  []uint32
	// jobsDone counts the draws and the writes.
	jobsDone int
	// liveTextures counts the textures that have been used and not freed.
	liveTextures int
}

// fakeTexture is the Handle of a texture on a fakeDevice.
type fakeTexture struct {
	pixels [side][side]uint64
	freed  bool
}

// texture returns the Handle of t, and makes it on first use.
func (f *fakeDevice) texture(t *Texture) *fakeTexture {
	if t.Handle == nil {
		t.Handle = &fakeTexture{}
		f.liveTextures++
	}
	handle := t.Handle.(*fakeTexture)
	if handle.freed {
		f.t.Fatal("a texture is used after it has been freed")
	}
	return handle
}

func (f *fakeDevice) Run(work func() error) error { return work() }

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

func hash(a, b uint64) uint64 { return (a^(b>>7)^b)*0x9e3779b97f4a7c15 + 1 }

// colourOf returns the colour of a draw, which depends on its first uniform and on every pixel of its sources.
func (f *fakeDevice) colourOf(d Draw) uint64 {
	colour := uint64(d.Uniforms[0])
	for _, src := range d.Srcs {
		if src == nil {
			continue
		}
		for _, row := range f.texture(src).pixels {
			for _, pixel := range row {
				colour = hash(colour, pixel)
			}
		}
	}
	return colour
}

// Draw takes each pair of triangles for an upright rectangle, and paints the pixels whose centres are in it.
func (f *fakeDevice) Draw(d Draw) error {
	f.jobsDone++
	colour := f.colourOf(d)
	for first := d.First; first < d.First+d.Count; first += indicesPerQuad {
		topLeft := f.vertices[testStride*f.indices[first]:]
		bottomRight := f.vertices[testStride*f.indices[first+indicesPerQuad-1]:]
		forEachPixel(d.Clip, func(x, y int) {
			if !centreIsBetween(x, topLeft[0], bottomRight[0]) || !centreIsBetween(y, topLeft[1], bottomRight[1]) {
				return
			}
			pixel := &f.texture(d.Dst).pixels[y][x]
			if d.Replaces {
				*pixel = colour
			} else {
				*pixel = hash(*pixel, colour)
			}
		})
	}
	return nil
}

// Write fills the region with the first byte of pixels.
func (f *fakeDevice) Write(t *Texture, region image.Rectangle, pixels []byte) error {
	f.jobsDone++
	forEachPixel(region, func(x, y int) { f.texture(t).pixels[y][x] = uint64(pixels[0]) })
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
