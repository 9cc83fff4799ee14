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
	// clip is the part of the target that could be drawn on. It is empty if box already is within that.
	clip box
	// tint is the colour of the first vertex, premultiplied. A Fill has only the alpha.
	tint [4]float32
	// corners are where an Image puts the top left, top right and bottom left of its region.
	corners [3][2]float32
	// The draw's links are linkCount of the frame's, from firstLink.
	firstLink int32
	linkCount uint8
	kind      Kind
	blend     Blend
	recolors  bool
}

// link is a source of a draw that is either not its first, or was itself drawn on in this frame.
type link struct {
	source *Layer
	region box
	// toTarget takes the source's pixels to where the draw puts them.
	toTarget Affine
	// since is the first record that can still show in the source.
	since int32
	// extra is true for any source but the first.
	extra bool
}

// painted says when an image was last drawn on.
type painted struct {
	// frame is that frame's number.
	frame uint32
	// since is how many records the frame had when all of the image was last replaced, or 0.
	since int32
}

// frameLog is the draws since the frame began.
type frameLog struct {
	// number is never that of an image that has not been drawn on.
	number  uint32
	records []record
	links   []link
	// lost counts the draws that came after maxRecords.
	lost int
	// screen is the image that the game's Draw is given.
	screen *Layer
}

var (
	frame = frameLog{number: 1}
	// previous is the frame before, which tells whether something has moved.
	previous frameLog
	// previousSince is the first of its records that could show on its screen.
	previousSince int32
)

// next returns the place for one more record onto an image, or nil if there is no room.
func (f *frameLog) next(target *Layer) *record {
	if len(f.records) == maxRecords {
		f.lost++
		return nil
	}
	if target.painted.frame != f.number {
		target.painted = painted{frame: f.number}
	}
	if t := tracing.Load(); t != nil {
		t.note(len(f.records), target)
	}
	f.records = append(f.records, record{})
	return &f.records[len(f.records)-1]
}

func (f *frameLog) add(r record) {
	if place := f.next(r.target); place != nil {
		*place = r
	}
}

// addDraw adds a draw that covers one box of its target, and reads another of its first source.
// It fills the record in place, as copying one would slow every draw.
func (f *frameLog) addDraw(target *Layer, d *Draw, covered, read box) {
	r := f.next(target)
	if r == nil {
		return
	}
	r.kind = d.Kind
	r.target = target
	r.source = d.Sources[0].Layer
	r.box = covered
	r.region = read
	r.clip = boxOf(d.Clip)
	r.blend = d.Blend
	r.recolors = d.Recolors
	r.tint = [4]float32(d.Vertices[colorRed:])
	if d.Kind == Image {
		for i := range r.corners {
			r.corners[i] = [2]float32(d.Vertices[i*d.Stride:])
		}
	}
	if d.Kind == Shader || (r.source != nil && r.source.painted.frame == f.number) {
		f.addLinks(r, d)
	}
	if t := tracing.Load(); t != nil {
		t.noteMesh(d)
	}
}

func (f *frameLog) addLinks(r *record, d *Draw) {
	r.firstLink = int32(len(f.links))
	for i, source := range d.Sources {
		if source.Layer == nil || (i == 0 && source.Layer.painted.frame != f.number) {
			continue
		}
		// The vertices are in terms of the first source.
		shift := source.Region.Min.Sub(d.Sources[0].Region.Min)
		toSource := translation(float32(shift.X), float32(shift.Y))
		toFirst := translation(-toSource.X, -toSource.Y)
		f.links = append(f.links, link{
			source:   source.Layer,
			region:   toSource.apply(r.region),
			toTarget: toFirst.then(d.overallMapping(r.region, r.box)),
			since:    f.sinceOf(source.Layer),
			extra:    i > 0,
		})
		r.linkCount++
	}
}

func (f *frameLog) linksOf(r *record) []link { return f.links[r.firstLink:][:r.linkCount] }

// wipe notes that nothing drawn on an image so far shows on it any more.
func (f *frameLog) wipe(l *Layer) { l.painted = painted{frame: f.number, since: int32(len(f.records))} }

// sinceOf returns the first record that can still show on an image, which may be nil.
func (f *frameLog) sinceOf(l *Layer) int32 {
	if l == nil || l.painted.frame != f.number {
		return 0
	}
	return l.painted.since
}

// recordsByTarget returns the numbers of the records onto each image, in order.
func (f *frameLog) recordsByTarget() map[*Layer][]int32 {
	onto := map[*Layer][]int32{}
	for i := range f.records {
		target := f.records[i].target
		onto[target] = append(onto[target], int32(i))
	}
	return onto
}

// BeginFrame starts a new list of draws.
func BeginFrame() {
	mu.Lock()
	defer mu.Unlock()
	tracing.Store(nextTrace)
	nextTrace = nil
	previousSince = frame.sinceOf(frame.screen)
	spare := previous
	previous = frame
	// Clearing the lists lets go of the images that they point to.
	clear(spare.records)
	clear(spare.links)
	frame.records = spare.records[:0]
	frame.links = spare.links[:0]
	frame.lost = 0
	frame.number++
}

// SetScreen says which image the game's Draw is given.
func SetScreen(l *Layer) {
	mu.Lock()
	defer mu.Unlock()
	frame.screen = l
}

// Drawn is one of a frame's draws.
type Drawn struct {
	// Number is the draw's place among all of the frame's, from 0.
	Number int
	Kind   Kind
	// Target is the image that was drawn onto. It is nil for the screen.
	Target *Layer
	// Box is where on Target the draw went.
	Box image.Rectangle
	// Source is the image that was drawn, or nil, and Region is the part of it that was read.
	Source *Layer
	Region image.Rectangle
	// Extra has a shader's other sources.
	Extra []Source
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
		r := &frame.records[i]
		// A lost draw may have put any image on the screen, so then none is left out.
		if !reachesScreen[r.target] && frame.lost == 0 {
			continue
		}
		if r.source != nil {
			reachesScreen[r.source] = true
		}
		for _, each := range frame.linksOf(r) {
			reachesScreen[each.source] = true
		}
		draws = append(draws, frame.drawn(i))
	}
	slices.Reverse(draws)
	return draws, frame.lost
}

func (f *frameLog) drawn(number int) Drawn {
	r := &f.records[number]
	d := Drawn{Number: number, Kind: r.kind, Box: r.box.pixels(), Text: r.text}
	if r.target != f.screen {
		d.Target = r.target
	}
	if r.source != nil {
		d.Source = r.source
		d.Region = r.region.pixels()
	}
	for _, each := range f.linksOf(r) {
		if each.extra {
			d.Extra = append(d.Extra, Source{Layer: each.source, Region: each.region.pixels()})
		}
	}
	return d
}

// Sources returns all that the draw read.
func (d Drawn) Sources() []Source {
	if d.Source == nil {
		return d.Extra
	}
	return append([]Source{{Layer: d.Source, Region: d.Region}}, d.Extra...)
}
