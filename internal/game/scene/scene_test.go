package scene

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

func layer(width, height int) *Layer { return new(NewLayer(width, height)) }

func write(l *Layer, text string, at image.Rectangle) {
	pen := l.Write(text, Affine{A: 1, D: 1}, image.Rectangle{Max: l.size})
	pen.Glyph(0, float32(at.Min.X), float32(at.Min.Y), float32(at.Dx()), float32(at.Dy()))
	pen.End()
}

// quad returns a draw of all of src, onto a rectangle.
func quad(src *Layer, to image.Rectangle, alpha float32, blend Blend) *Draw {
	d := &Draw{Clip: image.Rect(0, 0, 1000, 1000), Stride: 8, Indices: []uint32{0, 1, 2, 1, 2, 3}, Blend: blend}
	d.Sources[0] = Source{src, image.Rectangle{Max: src.size}}
	for i := range 4 {
		x, y := i%2, i/2
		d.Vertices = append(d.Vertices, float32(to.Min.X+x*to.Dx()), float32(to.Min.Y+y*to.Dy()), float32(x*src.size.X), float32(y*src.size.Y), alpha, alpha, alpha, alpha)
	}
	return d
}

// The model is a grid of cells, each with at most one word, which all draws line up with.
func TestTextFollowsAnyRunOfDraws(t *testing.T) {
	const cell, side = 10, 20
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 0))
		screen, model := layer(cell*side, cell*side), map[image.Point]string{}
		SetScreen(screen)
		for step := range 1500 {
			at := image.Pt(r.IntN(side+1), r.IntN(side+1))
			cells := image.Rectangle{at, at.Add(image.Pt(1+r.IntN(2), 1+r.IntN(2)))}
			pixels := image.Rectangle{cells.Min.Mul(cell), cells.Max.Mul(cell)}
			card := layer(pixels.Dx()/2, pixels.Dy()/2)
			word, blend, opaque, alpha := fmt.Sprint(step), Blend(r.IntN(5)), r.IntN(2) == 0, []float32{1, 1, 0.5}[r.IntN(3)]
			if opaque {
				card.Fill(image.Rectangle{Max: card.size}, 1)
			}
			if blend == Copy || blend == Clear || blend == Over && opaque && alpha == 1 {
				for p := range model {
					if p.In(cells) {
						delete(model, p)
					}
				}
			}
			if model[at] == "" {
				write(card, word, image.Rect(0, 0, cell/2, cell/2))
				if blend != Clear && blend != Mask && at.X < side && at.Y < side {
					model[at] = word
				}
			}
			d := quad(card, pixels, alpha, blend)
			d.Clip, d.Kind = image.Rectangle{Max: screen.size}, Kind(r.IntN(2))
			screen.Draw(d)
		}
		var want []Line
		for i := range side * side {
			if p := image.Pt(i%side, i/side); model[p] != "" {
				want = append(want, Line{model[p], image.Rect(0, 0, cell, cell).Add(p.Mul(cell))})
			}
		}
		if got := Lines(); !slices.Equal(got, want) || len(want) < 100 {
			t.Fatalf("seed %d: got\n%v, want\n%v", seed, got, want)
		}
	}
}

func TestImagesThatFeedEachOtherStayBounded(t *testing.T) {
	a, b := layer(500, 500), layer(500, 500)
	write(a, "echo", image.Rect(0, 0, 20, 10))
	for i := range 100 {
		b.Draw(quad(a, image.Rect(i%7, i%5, 500+i%7, 500+i%5), 0.5, Over))
		a, b = b, a
	}
	if SetScreen(a); len(a.marks) > 2*maxMarks+runLength || !Shows("cho") {
		t.Errorf("there are %d marks", len(a.marks))
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	screen, card := layer(100, 100), layer(10, 10)
	d := quad(card, image.Rect(5, 5, 50, 50), 1, Over)
	if n := testing.AllocsPerRun(100, func() {
		BeginFrame()
		screen.Fill(image.Rect(0, 0, 100, 100), 0)
		card.Fill(image.Rect(0, 0, 10, 10), 1)
		write(card, "one\ntwo", image.Rect(1, 1, 9, 9))
		screen.Draw(d)
	}); n > 0 || len(screen.marks) != 1 {
		t.Errorf("there were %v allocations, for %d marks", n, len(screen.marks))
	}
}
