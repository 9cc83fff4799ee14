package scene

import (
	"image"
	"image/color"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// maxCallers is how deep a traced draw's stack is kept.
const maxCallers = 64

var (
	// tracing is nil unless the frame is traced. Only the pointer may be read without mu.
	tracing atomic.Pointer[trace]
	// nextTrace is for the next frame.
	nextTrace *trace
)

// Probe is a pixel of a draw's target. Number is the draw's, as in Drawn.
type Probe struct {
	Number int
	At     image.Point
}

// trace is what is kept of a frame's draws beyond their records, for PixelHistory.
type trace struct {
	// details has an element for each record.
	details []detail
	// shapes has the stack that last gave package vector a path for each image.
	shapes map[*Layer][]uintptr

	// wanted has the pixels to read after each draw, by its number.
	wanted map[int][]image.Point
	// due has those whose draws have been noted. The engine makes a draw only after that.
	due    []Probe
	colors map[Probe]color.RGBA
	read   func(Source) *image.RGBA
}

type detail struct {
	callers []uintptr
	// mesh has the triangles. It is nil for a draw that covers its box.
	mesh *Draw
	// isShape is true for a draw by which package vector fills paths that it had put off.
	isShape bool
}

// Trace keeps the stack and the triangles of each draw in the next frame, and reads some pixels
// on the way.
func Trace(probes []Probe, read func(Source) *image.RGBA) {
	t := &trace{
		shapes: map[*Layer][]uintptr{},
		wanted: map[int][]image.Point{},
		colors: map[Probe]color.RGBA{},
		read:   read,
	}
	for _, probe := range probes {
		t.wanted[probe.Number] = append(t.wanted[probe.Number], probe.At)
	}
	mu.Lock()
	defer mu.Unlock()
	nextTrace = t
}

// Traces reports whether the frame is traced.
func Traces() bool { return tracing.Load() != nil }

// NoteShape is called when package vector is given a path for l, which it will draw later.
func (l *Layer) NoteShape() {
	mu.Lock()
	defer mu.Unlock()
	if t := tracing.Load(); t != nil {
		t.shapes[l] = callers()
	}
}

func callers() []uintptr {
	stack := make([]uintptr, maxCallers)
	return stack[:runtime.Callers(0, stack)]
}

// note is called as a record with this number is added.
func (t *trace) note(number int, target *Layer) {
	d := detail{callers: callers()}
	if shape := t.shapes[target]; shape != nil && isPutOff(d.callers) {
		d = detail{callers: shape, isShape: true}
	}
	t.details = append(t.details, d)
	for _, at := range t.wanted[number] {
		t.due = append(t.due, Probe{Number: number, At: at})
	}
}

// isPutOff reports whether a stack is that of drawing which the engine had put off until an image was used.
func isPutOff(stack []uintptr) bool {
	frames := runtime.CallersFrames(stack)
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if protocol.Within(frame.Function, protocol.EngineModule) && strings.HasSuffix(frame.Function, "UsageCallbacks") {
			return true
		}
	}
	return false
}

// noteMesh gives the latest record its triangles.
func (t *trace) noteMesh(d *Draw) {
	mesh := Draw{Vertices: slices.Clone(d.Vertices), Stride: d.Stride, Indices: slices.Clone(d.Indices)}
	t.details[len(t.details)-1].mesh = &mesh
}

// readDue reads the pixels of the draws that have been made. It is called before the next draw,
// without mu, where the engine holds no lock.
func readDue() {
	t := tracing.Load()
	if t == nil {
		return
	}
	mu.Lock()
	due := t.due
	t.due = nil
	targets := make([]*Layer, len(due))
	for i, probe := range due {
		targets[i] = frame.records[probe.Number].target
	}
	mu.Unlock()

	for i, probe := range due {
		region := image.Rect(0, 0, 1, 1).Add(probe.At)
		if !region.In(image.Rectangle{Max: targets[i].size}) {
			continue
		}
		pixel := t.read(Source{Layer: targets[i], Region: region}).RGBAAt(probe.At.X, probe.At.Y)
		mu.Lock()
		t.colors[probe] = pixel
		mu.Unlock()
	}
}

// dropDue gives up on the pixels that a fill or a write is about to replace. The engine may hold
// the image's lock then, so they cannot be read first.
func dropDue(l *Layer, region image.Rectangle) {
	if t := tracing.Load(); t != nil {
		t.due = slices.DeleteFunc(t.due, func(p Probe) bool { return frame.records[p.Number].target == l && p.At.In(region) })
	}
}
