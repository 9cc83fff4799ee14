package scene

import (
	"image"
	"slices"
)

// Kind is how something was drawn.
type Kind uint8

// The kinds of draw.
const (
	Image Kind = iota
	Triangles
	Shader
	Text
	Fill
	Pixels
)

func (k Kind) String() string {
	return [...]string{"image", "triangles", "shader", "text", "fill", "pixels"}[k]
}

// maxEntries is how many of a frame's draws are kept.
const maxEntries = 1 << 16

type entry struct {
	target, source *Layer
	text           string
	box, region    box
	kind           Kind
}

// log is the draws since the frame began.
type log struct {
	entries []entry
	lost    int
	screen  *Layer
}

var frame log

func (f *log) add(e entry) {
	if len(f.entries) == maxEntries {
		f.lost++
		return
	}
	f.entries = append(f.entries, e)
}

// BeginFrame empties the list of draws.
func BeginFrame() {
	mu.Lock()
	clear(frame.entries)
	frame.entries, frame.lost = frame.entries[:0], 0
	mu.Unlock()
}

// SetScreen says which image the game's Draw is given.
func SetScreen(l *Layer) {
	mu.Lock()
	frame.screen = l
	mu.Unlock()
}

// Drawn is one of a frame's draws.
type Drawn struct {
	Kind Kind
	// Target is nil for the screen. Source may be nil, and Region is the part of it.
	Target, Source *Layer
	Box, Region    image.Rectangle
	Text           string
}

// Draws returns, in order, the frame's draws onto the screen and onto the images
// that were then drawn there. lost counts those that there was no room for.
func Draws() (draws []Drawn, lost int) {
	mu.Lock()
	defer mu.Unlock()
	shown := map[*Layer]bool{frame.screen: true}
	for i := len(frame.entries) - 1; i >= 0; i-- {
		e := frame.entries[i]
		if !shown[e.target] && frame.lost == 0 {
			continue
		}
		d := Drawn{Kind: e.kind, Source: e.source, Box: e.box.pixels(), Text: e.text}
		if e.target != frame.screen {
			d.Target = e.target
		}
		if e.source != nil {
			shown[e.source], d.Region = true, e.region.pixels()
		}
		draws = append(draws, d)
	}
	slices.Reverse(draws)
	return draws, frame.lost
}
