package scene

import (
	"image"
	"slices"
	"strings"
)

const (
	// maxPlaced bounds a view. Images that are each drawn several times onto the next
	// multiply their draws.
	maxPlaced = 2 * maxRecords
	// maxViewWork bounds how many records are tried for a view.
	maxViewWork = 1 << 21
	// maxDepth bounds how many images a draw is followed through.
	maxDepth = 32
)

// Placed is a draw at one of the places where it ends up on the screen.
type Placed struct {
	Drawn
	// Screen is the part of the screen that shows it, unless something covers that.
	Screen image.Rectangle

	record record
	// toScreen takes the draw's target onto the screen.
	toScreen Affine
	// end is the index in the view that follows the draws onto this one's sources.
	end int
	// group is the index of the nearest draw that took this one towards the screen through a
	// shader, a blend or a fade, or -1. Outside that draw, nothing is known of what this one hides.
	group int
}

// View is a frame's draws in the order that they lie on the screen, from the back. The draws
// onto an image follow each draw of that image. It has only what was drawn in that frame.
type View []Placed

// Look returns the view of the last frame.
func Look() View {
	mu.Lock()
	defer mu.Unlock()
	return frame.view(frame.sinceOf(frame.screen))
}

// LookBack returns the view of the frame before the last, which is empty if that was not drawn,
// or was drawn on a screen of another size.
func LookBack() View {
	mu.Lock()
	defer mu.Unlock()
	if previous.screen != frame.screen {
		return nil
	}
	return previous.view(previousSince)
}

func (f *frameLog) view(since int32) View {
	if f.screen == nil {
		return nil
	}
	b := viewBuilder{frame: f, onto: f.recordsByTarget()}
	whole := window{toScreen: translation(0, 0), clip: f.screen.bounds(), group: -1}
	b.addImage(f.screen, since, int32(len(f.records)), whole)
	return b.view
}

// window is how an image's pixels reach the screen.
type window struct {
	toScreen Affine
	// clip is the part of the screen in which they can show.
	clip         box
	group, depth int
}

type viewBuilder struct {
	frame *frameLog
	// onto has the numbers of the records onto each image, in order.
	onto map[*Layer][]int32
	view View
	work int
}

// addImage adds the draws onto an image, from one record up to another.
func (b *viewBuilder) addImage(l *Layer, since, until int32, w window) {
	numbers := b.onto[l]
	first, _ := slices.BinarySearch(numbers, since)
	for _, number := range numbers[first:] {
		if number >= until {
			return
		}
		b.work++
		b.addRecord(number, w)
	}
}

func (b *viewBuilder) addRecord(number int32, w window) {
	r := &b.frame.records[number]
	area := r.box
	if !r.clip.empty() {
		area = area.intersect(r.clip)
	}
	area = w.toScreen.apply(area).intersect(w.clip)
	if area.empty() || r.blend == Clear || r.blend == Mask {
		return
	}
	index := len(b.view)
	b.view = append(b.view, Placed{
		Drawn:    b.frame.drawn(int(number)),
		Screen:   area.pixels(),
		record:   *r,
		toScreen: w.toScreen,
		group:    w.group,
	})

	inner := window{clip: area, group: w.group, depth: w.depth + 1}
	if r.recolors || !r.canHide() {
		inner.group = index
	}
	for _, each := range b.frame.linksOf(r) {
		if len(b.view) < maxPlaced && b.work < maxViewWork && w.depth < maxDepth {
			inner.toScreen = each.toTarget.then(w.toScreen)
			b.addImage(each.source, each.since, number, inner)
		}
	}
	b.view[index].end = len(b.view)
}

// DrawOf returns the index of the draw that last put a line on the screen, or some of it. ok is
// false if no draw of this frame did, as on a screen that is not cleared.
func (v View) DrawOf(line Line) (index int, ok bool) {
	mu.Lock()
	defer mu.Unlock()
	isLine := func(text string) bool { return text == line.Text }
	if index, ok := v.lastDrawOf(line.Box, isLine); ok {
		return index, true
	}
	isPart := func(text string) bool { return text != "" && strings.Contains(line.Text, text) }
	return v.lastDrawOf(line.Box, isPart)
}

func (v View) lastDrawOf(area image.Rectangle, matches func(text string) bool) (index int, ok bool) {
	for i := len(v) - 1; i >= 0; i-- {
		if !v[i].Screen.Overlaps(area) {
			continue
		}
		found := matches(v[i].Text)
		for _, source := range v[i].Sources() {
			source.Layer.labels.eachIn(boxOf(source.Region), func(l *label) { found = found || matches(l.text) })
			letter := letterAt(source.Layer.sheets, boxOf(source.Region))
			found = found || (letter != "" && matches(letter))
		}
		if found {
			return i, true
		}
	}
	return 0, false
}

// Shift returns how far a draw of another frame is from the nearest draw of the same thing
// in this view. ok is false if there is none.
func (v View) Shift(p *Placed) (shift image.Point, ok bool) {
	length := func(d image.Point) int { return d.X*d.X + d.Y*d.Y }
	for i := range v {
		other := &v[i]
		if other.Kind != p.Kind || other.Text != p.Text || other.Source != p.Source || other.Region != p.Region {
			continue
		}
		if d := p.middle().Sub(other.middle()); !ok || length(d) < length(shift) {
			shift = d
			ok = true
		}
	}
	return shift, ok
}

// middle returns the middle of the whole draw on the screen, however it is clipped.
func (p *Placed) middle() image.Point { return Middle(p.toScreen.apply(p.record.box).pixels()) }

// Middle returns the pixel in the middle of a rectangle.
func Middle(r image.Rectangle) image.Point { return r.Min.Add(r.Size().Div(2)) }

// ScreenSize returns the size of the image that the game's Draw is given, or zero if there is none yet.
func ScreenSize() image.Point {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return image.Point{}
	}
	return frame.screen.size
}
