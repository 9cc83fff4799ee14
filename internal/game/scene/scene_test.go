package scene

import (
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func newTestLayer(width, height int) *Layer { return new(NewLayer(width, height)) }

func wholeOf(l *Layer) image.Rectangle { return image.Rectangle{Max: l.size} }

// write puts the first line of a text on l, as one glyph that fills a rectangle.
func write(l *Layer, text string, at image.Rectangle) {
	pen := l.Write(text, translation(0, 0), wholeOf(l))
	pen.Glyph(0, float32(at.Min.X), float32(at.Min.Y), float32(at.Dx()), float32(at.Dy()))
	pen.End()
}

// quad returns a draw of all of source, onto a rectangle.
func quad(source *Layer, to image.Rectangle, alpha float32, blend Blend) *Draw {
	d := &Draw{
		Clip:    image.Rect(0, 0, 1000, 1000),
		Stride:  len(vertex{}),
		Indices: []uint32{0, 1, 2, 1, 2, 3},
		Blend:   blend,
	}
	d.Sources[0] = Source{Layer: source, Region: wholeOf(source)}
	for i := range 4 {
		x, y := i%2, i/2
		v := vertex{
			dstX:       float32(to.Min.X + x*to.Dx()),
			dstY:       float32(to.Min.Y + y*to.Dy()),
			srcX:       float32(x * source.size.X),
			srcY:       float32(y * source.size.Y),
			colorRed:   alpha,
			colorGreen: alpha,
			colorBlue:  alpha,
			colorAlpha: alpha,
		}
		d.Vertices = append(d.Vertices, v[:]...)
	}
	return d
}

const (
	cellSize = 10
	gridSize = 20
)

// grid is a screen with a model of what it should show. The screen is divided into cells,
// each with at most one word, and all draws line up with them.
type grid struct {
	screen *Layer
	words  map[image.Point]string
}

// drawRandomCard draws an image over one to four cells, at twice its size. The image has the
// word in its first cell if that is free. It may lie partly or wholly off the screen.
func (g *grid) drawRandomCard(random *rand.Rand, word string) {
	at := image.Pt(random.IntN(gridSize+1), random.IntN(gridSize+1))
	size := image.Pt(1+random.IntN(2), 1+random.IntN(2))
	cells := image.Rectangle{Min: at, Max: at.Add(size)}
	pixels := image.Rectangle{Min: cells.Min.Mul(cellSize), Max: cells.Max.Mul(cellSize)}
	blend := Blend(random.IntN(5))
	opaque := random.IntN(2) == 0
	alpha := float32(1)
	if random.IntN(3) == 2 {
		alpha = 0.5
	}

	card := newTestLayer(pixels.Dx()/2, pixels.Dy()/2)
	if opaque {
		card.Fill(wholeOf(card), 1)
	}
	paintsOver := blend == Over && opaque && alpha == 1
	if paintsOver || blend == Copy || blend == Clear {
		maps.DeleteFunc(g.words, func(cell image.Point, _ string) bool { return cell.In(cells) })
	}
	if g.words[at] == "" {
		write(card, word, image.Rect(0, 0, cellSize/2, cellSize/2))
		onScreen := at.X < gridSize && at.Y < gridSize
		if onScreen && blend != Clear && blend != Mask {
			g.words[at] = word
		}
	}

	d := quad(card, pixels, alpha, blend)
	d.Clip = wholeOf(g.screen)
	// The kind is Image or Triangles.
	d.Kind = Kind(random.IntN(2))
	g.screen.Draw(d)
}

// lines returns the model's words in reading order.
func (g *grid) lines() []Line {
	var lines []Line
	for y := range gridSize {
		for x := range gridSize {
			cell := image.Pt(x, y)
			if word := g.words[cell]; word != "" {
				place := image.Rect(0, 0, cellSize, cellSize).Add(cell.Mul(cellSize))
				lines = append(lines, Line{Text: word, Box: place})
			}
		}
	}
	return lines
}

func TestTextFollowsAnyRunOfDraws(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		g := grid{
			screen: newTestLayer(cellSize*gridSize, cellSize*gridSize),
			words:  map[image.Point]string{},
		}
		SetScreen(g.screen)
		for step := range 1500 {
			g.drawRandomCard(random, strconv.Itoa(step))
		}
		got, want := Lines(), g.lines()
		if !slices.Equal(got, want) {
			t.Fatalf("seed %d: got\n%v, want\n%v", seed, got, want)
		}
		if len(want) < 100 {
			t.Fatalf("seed %d: only %d words were left, so little was tested", seed, len(want))
		}
	}
}

func TestImagesThatFeedEachOtherStayBounded(t *testing.T) {
	a := newTestLayer(500, 500)
	b := newTestLayer(500, 500)
	write(a, "echo", image.Rect(0, 0, 20, 10))
	for i := range 100 {
		shifted := wholeOf(a).Add(image.Pt(i%7, i%5))
		b.Draw(quad(a, shifted, 0.5, Over))
		a, b = b, a
	}
	if count := len(a.labels.all); count > 2*maxLabels+groupSize {
		t.Errorf("there are %d labels", count)
	}
	SetScreen(a)
	if !Shows("cho") {
		t.Error("the text was lost")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	screen := newTestLayer(100, 100)
	card := newTestLayer(10, 10)
	d := quad(card, image.Rect(5, 5, 50, 50), 1, Over)
	allocations := testing.AllocsPerRun(100, func() {
		BeginFrame()
		screen.Fill(wholeOf(screen), 0)
		card.Fill(wholeOf(card), 1)
		write(card, "one\ntwo", image.Rect(1, 1, 9, 9))
		screen.Draw(d)
	})
	if allocations > 0 || len(screen.labels.all) != 1 {
		t.Errorf("there were %v allocations, for %d labels", allocations, len(screen.labels.all))
	}
}
