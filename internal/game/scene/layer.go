// Package scene follows text from where it is drawn, through any other images,
// onto the screen, and keeps a list of each frame's draws.
//
// Every image of the engine's has a Layer, which the patches tell of all that is
// done to it. That is always on, since text may be drawn once and shown for ever
// after, and it allocates nothing once its lists have grown. Any goroutine may
// use the package.
package scene

import (
	"encoding/binary"
	"image"
	"slices"
	"sync"
)

// mu guards every Layer, and the frame.
var mu sync.Mutex

const (
	// maxMarks is how many lines of text an image is sure to remember. Older ones may be lost.
	maxMarks = 4096
	// Marks are searched by runs of this many, which mostly lie close together.
	runLength = 32
)

// mark is a line of text on an image. One with no text has been painted over.
type mark struct {
	text string
	box  box
}

// Layer is what is known of an image's contents. Its coordinates are those of the
// whole image, from 0,0.
type Layer struct {
	size  image.Point
	marks []mark
	runs  []box // Each holds runLength marks.
	// tidyAt is the number of marks at which the dead and the repeated are dropped.
	tidyAt int

	opaque bool // Every pixel is.
	// ignored is set for the window's images, which come after the game's screen.
	ignored bool
	// writers counts the pens at work on it, whose glyphs are no draws of their own.
	writers int
}

// NewLayer returns the layer of a transparent image.
func NewLayer(width, height int) Layer { return Layer{size: image.Pt(width, height)} }

// Ignore leaves out all that is drawn onto l.
func (l *Layer) Ignore() {
	mu.Lock()
	defer mu.Unlock()
	l.ignored = true
}

// Size returns the image's.
func (l *Layer) Size() image.Point { return l.size }

func (l *Layer) bounds() box { return boxOf(image.Rectangle{Max: l.size}) }

// add puts down as much of a line as is within clip.
func (l *Layer) add(text string, b, clip box) {
	part := b.cut(clip)
	if !b.shows(part) {
		return
	}
	if len(l.marks) >= max(l.tidyAt, 8*runLength) {
		l.tidy()
	}
	l.push(mark{text, part})
}

func (l *Layer) push(m mark) {
	if len(l.marks)%runLength == 0 {
		l.runs = append(l.runs, nowhere)
	}
	l.marks = append(l.marks, m)
	l.runs[len(l.runs)-1] = l.runs[len(l.runs)-1].union(m.box)
}

// tidy bounds the marks of an image that is never cleared.
func (l *Layer) tidy() {
	seen := make(map[mark]bool, len(l.marks))
	var kept []mark
	for i := len(l.marks) - 1; i >= 0 && len(kept) < maxMarks; i-- {
		if m := l.marks[i]; m.text != "" && !seen[m] {
			seen[m], kept = true, append(kept, m)
		}
	}
	slices.Reverse(kept)
	l.forget()
	for _, m := range kept {
		l.push(m)
	}
	l.tidyAt = max(l.tidyAt, 2*len(kept)+runLength)
}

func (l *Layer) forget() {
	clear(l.marks)
	l.marks, l.runs = l.marks[:0], l.runs[:0]
}

// within calls visit with each living mark that touches an area.
func (l *Layer) within(area box, visit func(*mark)) {
	for run, around := range l.runs {
		if !around.touches(area) {
			continue
		}
		for i := run * runLength; i < min((run+1)*runLength, len(l.marks)); i++ {
			if m := &l.marks[i]; m.text != "" && m.box.touches(area) {
				visit(m)
			}
		}
	}
}

// replace notes that nothing is left of what an area had.
func (l *Layer) replace(area box, opaque bool) {
	if area.empty() {
		return
	}
	if area.holds(l.bounds()) {
		l.forget()
		l.opaque = opaque
		return
	}
	l.opaque = l.opaque && opaque
	l.within(area, func(m *mark) {
		if m.box = m.box.less(area); m.box.empty() {
			m.text = ""
		}
	})
}

// Fill notes that a region has been given one colour, which has this alpha.
func (l *Layer) Fill(region image.Rectangle, alpha float32) {
	mu.Lock()
	defer mu.Unlock()
	if l.ignored {
		return
	}
	l.replace(boxOf(region), alpha >= 1)
	if alpha > 0 {
		frame.add(entry{kind: Fill, target: l, box: boxOf(region)})
	}
}

// WritePixels notes that a region has been given these pixels.
func (l *Layer) WritePixels(region image.Rectangle, pixels []byte) {
	mu.Lock()
	defer mu.Unlock()
	if l.ignored {
		return
	}
	l.replace(boxOf(region), (l.opaque || region.Size() == l.size) && allOpaque(pixels))
	frame.add(entry{kind: Pixels, target: l, box: boxOf(region)})
}

func allOpaque(pixels []byte) bool {
	const alphas = 0xff000000_ff000000
	word := binary.LittleEndian.Uint64
	for ; len(pixels) >= 32; pixels = pixels[32:] {
		if word(pixels)&word(pixels[8:])&word(pixels[16:])&word(pixels[24:])&alphas != alphas {
			return false
		}
	}
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		if pixels[3] != 0xff {
			return false
		}
	}
	return true
}
