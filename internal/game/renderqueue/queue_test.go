package renderqueue

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

const side = 8

// board is a Device on which every pixel remembers all that has led to it.
type board struct {
	t        *testing.T
	vertices []float32
	indices  []uint32
	done     int
	live     int
}

type pixels struct {
	at    [side][side]uint64
	freed bool
}

func (b *board) of(t *Texture) *pixels {
	if t.Handle == nil {
		t.Handle = &pixels{}
		b.live++
	}
	p := t.Handle.(*pixels)
	if p.freed {
		b.t.Fatal("a texture is used after it has been freed")
	}
	return p
}

func (b *board) Run(work func() error) error { return work() }

func (b *board) Free(handle any) {
	if p, ok := handle.(*pixels); ok {
		p.freed = true
		b.live--
	}
}

func (b *board) SetVertices(vertices []float32, indices []uint32) error {
	b.vertices, b.indices = slices.Clone(vertices), slices.Clone(indices)
	return nil
}

func mix(a, b uint64) uint64 { return (a^b>>7^b)*0x9e3779b97f4a7c15 + 1 }

func (b *board) Draw(d Draw) error {
	b.done++
	colour := uint64(d.Uniforms[0])
	for _, src := range d.Srcs {
		if src != nil {
			for _, row := range b.of(src).at {
				for _, p := range row {
					colour = mix(colour, p)
				}
			}
		}
	}
	for at := d.First; at < d.First+d.Count; at += 6 {
		from, to := b.vertices[2*b.indices[at]:], b.vertices[2*b.indices[at+5]:]
		for y := d.Clip.Min.Y; y < d.Clip.Max.Y; y++ {
			for x := d.Clip.Min.X; x < d.Clip.Max.X; x++ {
				if cx, cy := float32(x)+0.5, float32(y)+0.5; cx < from[0] || cx >= to[0] || cy < from[1] || cy >= to[1] {
					continue
				}
				if p := &b.of(d.Dst).at[y][x]; d.Replaces {
					*p = colour
				} else {
					*p = mix(*p, colour)
				}
			}
		}
	}
	return nil
}

func (b *board) Write(t *Texture, r image.Rectangle, data []byte) error {
	b.done++
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			b.of(t).at[y][x] = uint64(data[0])
		}
	}
	return nil
}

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

func TestAnyProgramGivesWhatDoingEverythingGives(t *testing.T) {
	const textures = 5
	asked, done := 0, 0
	for seed := range uint64(90) {
		r, eager, lazy := rand.New(rand.NewPCG(seed, 0)), &board{t: t}, &board{t: t}
		q, shader := NewQueue(lazy, 2), &Shader{}
		var direct, queued [textures]*Texture
		for i := range direct {
			direct[i], queued[i] = &Texture{}, &Texture{}
		}
		region := func() image.Rectangle {
			return []image.Rectangle{whole, whole, image.Rect(0, 0, 4, side), image.Rect(r.IntN(side), r.IntN(side), r.IntN(side), r.IntN(side))}[r.IntN(4)]
		}
		look := func(i int) {
			if check(t, q.Settle(queued[i])); lazy.of(queued[i]).at != eager.of(direct[i]).at {
				t.Fatalf("seed %d: texture %d differs", seed, i)
			}
		}
		vertices, uniforms, data := make([]float32, 8), make([]uint32, 1), make([]byte, 1)
		for range 1000 {
			switch i, kind := r.IntN(textures), r.IntN(100); {
			case kind < 70:
				clip, box, fraction := region(), region(), float32(r.IntN(4)/3)*r.Float32()
				// The buffers are used again, as the engine's are.
				copy(vertices, quad(float32(box.Min.X)+fraction, float32(box.Min.Y), float32(box.Max.X), float32(box.Max.Y)+fraction))
				uniforms[0] = r.Uint32()
				d := Draw{Dst: direct[i], Shader: shader, Clip: clip, Count: 6, Uniforms: uniforms, Replaces: r.IntN(2) == 0}
				later := d
				if j := r.IntN(2 * textures); j < textures && j != i {
					d.Srcs[j%Sources], later.Srcs[j%Sources] = direct[j], queued[j]
				}
				later.Dst = queued[i]
				check(t, eager.SetVertices(vertices, quadIndices))
				check(t, eager.Draw(d))
				q.SetVertices(vertices, quadIndices)
				q.Draw(&later)
			case kind < 75:
				box := region()
				data[0] = byte(r.Uint32())
				check(t, eager.Write(direct[i], box, data))
				q.Write(queued[i], box, data)
			case kind < 78:
				q.ReleaseTexture(queued[i])
				direct[i], queued[i] = &Texture{}, &Texture{}
			case kind < 78+int(seed%3):
				look(i)
			default:
				check(t, q.EndFrame())
			}
		}
		for i := range queued {
			look(i)
			q.ReleaseTexture(queued[i])
		}
		check(t, q.EndFrame())
		if q.sweep(); lazy.live != 0 || q.size != 0 || len(q.jobs) != 0 {
			t.Fatalf("seed %d: %d textures, %d bytes and %d jobs are left", seed, lazy.live, q.size, len(q.jobs))
		}
		asked, done = asked+eager.done, done+lazy.done
	}
	if done > asked/2 {
		t.Errorf("%d of %d jobs were done", done, asked)
	}
}

func TestOnlyWhatIsSeenIsDone(t *testing.T) {
	b := &board{t: t}
	q, sprites, layer, trail, screen := NewQueue(b, 2), &Texture{}, &Texture{}, &Texture{}, &Texture{}
	draw := func(dst, src *Texture, replaces bool) {
		q.SetVertices(quad(0, 0, side, side), quadIndices)
		q.Draw(&Draw{Dst: dst, Srcs: [Sources]*Texture{src}, Shader: &Shader{}, Clip: whole, Count: 6, Uniforms: []uint32{1}, Replaces: replaces})
	}
	frames := func(n int, accumulate bool) {
		for range n {
			if accumulate {
				draw(trail, sprites, false)
			}
			draw(layer, nil, true)
			draw(layer, sprites, false)
			draw(screen, nil, true)
			draw(screen, layer, false)
			if check(t, q.EndFrame()); q.frames() > 2*maxFrames+2 {
				t.Fatalf("work from %d frames is waiting", q.frames())
			}
		}
	}
	q.Write(sprites, whole, []byte{1})
	frames(10_000, false)
	if check(t, q.Settle(layer)); b.done != 3 {
		t.Errorf("the layer took %d jobs, not its own two and the sprites' one", b.done)
	}
	if check(t, q.Settle(screen)); b.done != 5 {
		t.Errorf("the screen brought that to %d, not 5", b.done)
	}
	frames(10_000, true)
	if check(t, q.Settle(trail)); b.done != 10_005 {
		t.Errorf("an image that accumulates brought that to %d, not 10005", b.done)
	}
}

func TestMemoryIsBounded(t *testing.T) {
	b := &board{t: t}
	q, data := NewQueue(b, 2), make([]byte, 8<<20)
	for range 40 {
		q.Write(&Texture{}, whole, data)
		if check(t, q.EndFrame()); q.size > 2*maxSize || q.spareSize > maxSpare {
			t.Fatalf("it holds %d and %d bytes", q.size, q.spareSize)
		}
	}
}
