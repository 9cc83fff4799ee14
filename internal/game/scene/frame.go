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

var kindNames = [...]string{
	Image:     "image",
	Triangles: "triangles",
	Shader:    "shader",
	Text:      "text",
	Fill:      "fill",
	Pixels:    "pixels",
}

// String returns the name that replies give the kind.
func (k Kind) String() string { return kindNames[k] }

// maxRecords is how many of a frame's draws are kept.
const maxRecords = 1 << 16

// record is a Drawn as it is kept until someone asks for it.
type record struct {
	target, source *Layer
	text           string
	box, region    box
	kind           Kind
}

// frameLog is the draws since the frame began.
type frameLog struct {
	records []record
	// lost counts the draws that came after maxRecords.
	lost int
	// screen is the image that the game's Draw is given.
	screen *Layer
}

var frame frameLog

func (f *frameLog) add(r record) {
	if len(f.records) == maxRecords {
		f.lost++
		return
	}
	f.records = append(f.records, r)
}

// BeginFrame empties the list of draws.
func BeginFrame() {
	mu.Lock()
	defer mu.Unlock()
	// Clearing the records lets go of the images that they point to.
	clear(frame.records)
	frame.records = frame.records[:0]
	frame.lost = 0
}

// SetScreen says which image the game's Draw is given.
func SetScreen(l *Layer) {
	mu.Lock()
	defer mu.Unlock()
	frame.screen = l
}

// Drawn is one of a frame's draws.
type Drawn struct {
	Kind Kind
	// Target is the image that was drawn onto. It is nil for the screen.
	Target *Layer
	// Box is where on Target the draw went.
	Box image.Rectangle
	// Source is the image that was drawn, or nil, and Region is the part of it that was read.
	Source *Layer
	Region image.Rectangle
	// Text is the line that a draw of the kind Text wrote.
	Text string
}

// Draws returns, in order, the frame's draws onto the screen and onto the images
// that were then drawn there. lost counts those that there was no room for.
func Draws() (draws []Drawn, lost int) {
	mu.Lock()
	defer mu.Unlock()
	// Going backwards, an image is known to reach the screen before the draws onto it are met.
	reachesScreen := map[*Layer]bool{frame.screen: true}
	for i := len(frame.records) - 1; i >= 0; i-- {
		r := frame.records[i]
		// A lost draw may have put any image on the screen, so then none is left out.
		if !reachesScreen[r.target] && frame.lost == 0 {
			continue
		}
		if r.source != nil {
			reachesScreen[r.source] = true
		}
		draws = append(draws, r.drawn())
	}
	slices.Reverse(draws)
	return draws, frame.lost
}

func (r record) drawn() Drawn {
	d := Drawn{Kind: r.kind, Box: r.box.pixels(), Text: r.text}
	if r.target != frame.screen {
		d.Target = r.target
	}
	if r.source != nil {
		d.Source = r.source
		d.Region = r.region.pixels()
	}
	return d
}
