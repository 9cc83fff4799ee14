package scene

import "slices"

const (
	// maxLabels is how many lines of text an image is sure to remember. Older ones may be lost.
	maxLabels = 4096
	// groupSize is how many consecutive labels are searched as one. They mostly lie close together.
	groupSize = 32
	// minCompactAt is the fewest labels that are worth compacting.
	minCompactAt = 8 * groupSize
)

// label is a line of text on an image.
type label struct {
	// text is empty once the line has been painted over.
	text string
	box  box
	// glyph is true for one letter of a font's, and false for a string that the game has passed whole.
	glyph bool
	// afterSpace is true if the game drew a space just before the label, or passed one around the strings.
	afterSpace bool
	// batch is the same for strings that were written on one image with nothing else drawn between them.
	batch uint32
}

// at returns the label with another box.
func (l label) at(b box) label {
	l.box = b
	return l
}

// labelList is the text on one image.
type labelList struct {
	// all has the labels in the order that they were drawn.
	all []label
	// groups has the box around each groupSize labels of all.
	groups []box
	// compactAt is the length at which the list is next compacted.
	compactAt int
}

func (l *labelList) empty() bool { return len(l.all) == 0 }

// add puts down as much of a line as is within clip.
func (l *labelList) add(line label, clip box) {
	part := line.box.intersect(clip)
	if !line.box.visibleIn(part) {
		return
	}
	if len(l.all) >= max(l.compactAt, minCompactAt) {
		l.compact()
	}
	l.push(line.at(part))
}

func (l *labelList) push(added label) {
	if len(l.all)%groupSize == 0 {
		l.groups = append(l.groups, noBox)
	}
	l.all = append(l.all, added)
	last := &l.groups[len(l.groups)-1]
	*last = last.union(added.box)
}

// compact bounds the labels of an image that is never cleared. It drops those that are
// painted over or drawn again later, and then the oldest beyond maxLabels.
func (l *labelList) compact() {
	seen := make(map[label]bool, len(l.all))
	var kept []label
	for i := len(l.all) - 1; i >= 0 && len(kept) < maxLabels; i-- {
		candidate := l.all[i]
		key := label{text: candidate.text, box: candidate.box}
		if candidate.text != "" && !seen[key] {
			seen[key] = true
			kept = append(kept, candidate)
		}
	}
	slices.Reverse(kept)
	l.reset()
	for _, each := range kept {
		l.push(each)
	}
	l.compactAt = max(l.compactAt, 2*len(kept)+groupSize)
}

// reset empties the list, and keeps its memory for the next frame.
func (l *labelList) reset() {
	clear(l.all)
	l.all = l.all[:0]
	l.groups = l.groups[:0]
}

// eachIn calls visit with each label that touches an area and has not been painted over.
func (l *labelList) eachIn(area box, visit func(*label)) {
	for group, around := range l.groups {
		if !around.touches(area) {
			continue
		}
		start := group * groupSize
		end := min(start+groupSize, len(l.all))
		for i := start; i < end; i++ {
			candidate := &l.all[i]
			if candidate.text != "" && candidate.box.touches(area) {
				visit(candidate)
			}
		}
	}
}

// cover paints over the text in an area.
func (l *labelList) cover(area box) {
	l.eachIn(area, func(covered *label) {
		covered.box = covered.box.uncovered(area)
		if covered.box.empty() {
			covered.text = ""
		}
	})
}
