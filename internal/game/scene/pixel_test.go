package scene

import (
	"image"
	"image/color"
	"slices"
	"testing"
)

// drawUpperHalf draws the triangle above a source's rising diagonal, at twice its size.
func drawUpperHalf(target, source *Layer) {
	size := float32(source.size.X)
	target.Draw(&Draw{
		Kind:    Triangles,
		Clip:    image.Rectangle{Max: target.size},
		Sources: [4]Source{{Layer: source, Region: image.Rectangle{Max: source.size}}},
		Vertices: []float32{
			0, 0, 0, 0, 1, 1, 1, 1,
			2 * size, 0, size, 0, 1, 1, 1, 1,
			0, 2 * size, 0, size, 1, 1, 1, 1,
		},
		Stride:  8,
		Indices: []uint32{0, 1, 2},
	})
}

func TestAPixelsHistoryFollowsTrianglesIntoTheirSource(t *testing.T) {
	screen := NewLayer(20, 20)
	offscreen := NewLayer(10, 10)
	// The colour that is read tells how many draws had been noted by then.
	read := func(source Source) *image.RGBA {
		pixels := image.NewRGBA(source.Region)
		pixels.SetRGBA(source.Region.Min.X, source.Region.Min.Y, color.RGBA{R: uint8(len(frame.records))})
		return pixels
	}
	Trace([]Probe{{Number: 0, At: image.Pt(3, 1)}, {Number: 2, At: image.Pt(3, 1)}, {Number: 3, At: image.Pt(6, 2)}}, read)
	BeginFrame()
	t.Cleanup(BeginFrame)
	SetScreen(&screen)
	offscreen.Fill(image.Rect(0, 0, 5, 5), 1)
	offscreen.Fill(image.Rect(5, 0, 10, 5), 1)
	offscreen.Fill(image.Rect(3, 1, 4, 2), 1)
	drawUpperHalf(&screen, &offscreen)
	offscreen.Fill(image.Rect(0, 0, 10, 10), 1)

	type summary struct{ number, depth, readAfter int }
	var got []summary
	hits, _ := PixelHistory(image.Pt(6, 2))
	for _, hit := range hits {
		s := summary{number: hit.Number, depth: hit.Depth}
		if hit.Color != nil {
			s.readAfter = int(hit.Color.R)
		}
		got = append(got, s)
	}
	// The first fill's pixel is replaced before it can be read.
	if want := []summary{{0, 1, 0}, {2, 1, 3}, {3, 0, 5}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if hits, _ := PixelHistory(image.Pt(15, 15)); len(hits) > 0 {
		t.Errorf("a pixel in the triangle's box, but outside the triangle, has %v", hits)
	}
}
