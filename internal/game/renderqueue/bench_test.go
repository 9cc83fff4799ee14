package renderqueue

import (
	"image"
	"testing"
)

// BenchmarkFrame queues frames as the engine would, each of which is painted over or built on by the next.
func BenchmarkFrame(b *testing.B) {
	shapes := []struct {
		name     string
		quads    int
		feedback bool
	}{
		{"small, painted over", 1, false},
		{"small, built on", 1, true},
		{"large, painted over", 800, false},
		{"large, built on", 800, true},
	}
	for _, shape := range shapes {
		b.Run(shape.name, func(b *testing.B) { benchmarkFrames(b, shape.quads, shape.feedback) })
	}
}

func benchmarkFrames(b *testing.B, quads int, feedback bool) {
	const (
		engineStride   = 12
		engineUniforms = 46
	)
	q := NewQueue(Options{Device: &fakeDevice{}, Stride: engineStride, Dir: b.TempDir(), Meter: &Meter{}})
	defer closeBacklog(q)
	q.limits.file *= 100

	var vertices []float32
	var indices []uint32
	for n := range 1 + quads {
		place := whole
		if n > 0 {
			place = image.Rect(0, 0, 1, 1).Add(image.Pt(n%side, n/side%side))
		}
		corners := quad(place, whole)
		for corner := range 4 {
			vertices = append(vertices, corners[corner*testStride:][:testStride]...)
			vertices = append(vertices, make([]float32, engineStride-testStride)...)
		}
		for _, index := range quadIndices {
			indices = append(indices, uint32(4*n)+index)
		}
	}
	shader := &Shader{ReadsAtVertices: true}
	uniforms := make([]uint32, engineUniforms)
	draw := func(dst, src *Texture, first, count int, replaces bool) {
		q.Draw(&Draw{
			Dst:      dst,
			Srcs:     [Sources]*Texture{src},
			Shader:   shader,
			Clip:     whole,
			First:    first * indicesPerQuad,
			Count:    count * indicesPerQuad,
			Uniforms: uniforms,
			Replaces: replaces,
		})
	}

	sprites := &Texture{}
	screen := &Texture{}
	frame := &Texture{}
	previous := &Texture{}
	for b.Loop() {
		q.SetVertices(vertices, indices)
		draw(screen, sprites, 0, 1, true)
		draw(frame, sprites, 0, 1, true)
		if feedback {
			draw(frame, previous, 0, 1, false)
		}
		draw(frame, sprites, 1, quads, false)
		draw(screen, frame, 0, 1, false)
		if err := q.EndFrame(); err != nil {
			b.Fatal(err)
		}
		frame, previous = previous, frame
	}
}
