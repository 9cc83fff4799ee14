package renderqueue

import (
	"image"
	"testing"
)

var (
	whole = image.Rect(0, 0, side, side)
	// left and right are far enough apart for a filter not to reach from one to the other.
	left        = image.Rect(0, 0, side/2-1, side)
	right       = image.Rect(side/2+1, 0, side, side)
	quadIndices = []uint32{0, 1, 2, 1, 2, 3}
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newTestQueue(t *testing.T) (*Queue, *fakeDevice) {
	device := &fakeDevice{t: t}
	q := NewQueue(Options{Device: device, Stride: testStride, Dir: t.TempDir(), Meter: &Meter{}})
	t.Cleanup(func() { closeBacklog(q) })
	return q, device
}

// closeBacklog closes a queue's file, if it has come to open one.
func closeBacklog(q *Queue) {
	if q.backlog.file != nil {
		_ = q.backlog.file.Close()
	}
}

// quad returns the vertices that put one rectangle of a source on another of the destination.
func quad(dst, src image.Rectangle) []float32 {
	corners := []int{
		dst.Min.X, dst.Min.Y, src.Min.X, src.Min.Y,
		dst.Max.X, dst.Min.Y, src.Max.X, src.Min.Y,
		dst.Min.X, dst.Max.Y, src.Min.X, src.Max.Y,
		dst.Max.X, dst.Max.Y, src.Max.X, src.Max.Y,
	}
	vertices := make([]float32, len(corners))
	for i, corner := range corners {
		vertices[i] = float32(corner)
	}
	return vertices
}

func pixelsFor(region image.Rectangle) []byte {
	return view[byte](make([]uint32, region.Dx()*region.Dy()))
}

func read(t *testing.T, q *Queue, texture *Texture, region image.Rectangle, look *Look) []byte {
	t.Helper()
	pixels := pixelsFor(region)
	check(t, q.Read(texture, region, pixels, look))
	return pixels
}
