package scene

import (
	"encoding/binary"
	"image"
	"sync"
	"sync/atomic"
)

// mu guards every Layer, and the frame. The exported functions take it, and the unexported
// ones expect it to be held.
var mu sync.Mutex

// Layer is what is known of an image's contents. Its coordinates are those of the
// whole image, from 0,0.
type Layer struct {
	size   image.Point
	labels labelList
	// sheets has the parts of the image that are letters of a font.
	sheets []sheet
	// batch is that of the last string's labels, or 0 if anything else has been drawn since.
	batch uint32
	// spaced is true if the last string ended with a space.
	spaced bool
	// opaque is true if every pixel is known to be opaque, so that drawing the image hides text.
	opaque bool
	// ignored is true for the window's images, which come after the game's screen.
	ignored bool
	// pens counts the Pens at work on the image. Their glyphs do not count as draws.
	// It is changed atomically, for IsWrittenOn.
	pens int32
	// painted and origin are kept by frame.go and origin.go.
	painted painted
	origin  origin
}

var layersMade atomic.Int64

// NewLayer returns the layer of a transparent image.
func NewLayer(width, height int) Layer {
	layersMade.Add(1)
	return Layer{size: image.Pt(width, height)}
}

// LayersMade returns how many images have been made so far. Any goroutine may call it.
func LayersMade() int64 { return layersMade.Load() }

// Ignore leaves out all that is drawn onto l.
func (l *Layer) Ignore() {
	mu.Lock()
	defer mu.Unlock()
	l.ignored = true
}

// IsWrittenOn reports whether a Pen is at work on l, so that Draw would do nothing. It takes no lock.
func (l *Layer) IsWrittenOn() bool { return atomic.LoadInt32(&l.pens) > 0 }

// Size returns the size of the image.
func (l *Layer) Size() image.Point { return l.size }

func (l *Layer) bounds() box { return boxOf(image.Rectangle{Max: l.size}) }

// replace notes that nothing is left of what an area had. opaque describes its new pixels.
func (l *Layer) replace(area box, opaque bool) {
	if area.empty() {
		return
	}
	if area.contains(l.bounds()) {
		l.labels.reset()
		frame.wipe(l)
		l.opaque = opaque
		return
	}
	l.opaque = l.opaque && opaque
	l.labels.cover(area)
}

// Fill notes that a region has been given one colour, which has this alpha.
func (l *Layer) Fill(region image.Rectangle, alpha float32) {
	mu.Lock()
	defer mu.Unlock()
	if l.ignored {
		return
	}
	dropDue(l, region)
	l.batch = 0
	l.replace(boxOf(region), alpha >= 1)
	if alpha > 0 {
		frame.add(record{kind: Fill, target: l, box: boxOf(region), tint: [4]float32{3: alpha}})
	}
}

// WritePixels notes that a region has been given these RGBA pixels.
func (l *Layer) WritePixels(region image.Rectangle, pixels []byte) {
	mu.Lock()
	defer mu.Unlock()
	if l.ignored {
		return
	}
	dropDue(l, region)
	l.origin.noteWrite(region.Size() == l.size, pixels)
	// The pixels are read only if the whole image could be opaque afterwards.
	couldBeOpaque := l.opaque || region.Size() == l.size
	l.replace(boxOf(region), couldBeOpaque && allOpaque(pixels))
	l.recognizeFonts(region, pixels)
	frame.add(record{kind: Pixels, target: l, box: boxOf(region)})
}

// allOpaque reads eight pixels at a time, as a game may write its whole screen in every frame.
func allOpaque(pixels []byte) bool {
	// alphas masks the alpha bytes of the two pixels in a word.
	const alphas = 0xff000000_ff000000
	for len(pixels) >= 32 {
		common := binary.LittleEndian.Uint64(pixels)
		common &= binary.LittleEndian.Uint64(pixels[8:])
		common &= binary.LittleEndian.Uint64(pixels[16:])
		common &= binary.LittleEndian.Uint64(pixels[24:])
		if common&alphas != alphas {
			return false
		}
		pixels = pixels[32:]
	}
	for alpha := 3; alpha < len(pixels); alpha += 4 {
		if pixels[alpha] != 0xff {
			return false
		}
	}
	return true
}
