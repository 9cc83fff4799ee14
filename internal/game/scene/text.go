package scene

import (
	"cmp"
	"image"
	"slices"
)

// Line is a line of text on the screen.
type Line struct {
	Text string
	Box  image.Rectangle
	// joined has the labels that the line was joined from. It is nil for a line that was drawn whole.
	joined *joinedLine
}

// Lines returns the lines on the screen, in reading order. One that is drawn several times in one
// place, as for a shadow or an outline, counts once. Letters and words drawn one by one are joined.
func Lines() []Line {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return nil
	}
	return frame.screen.labels.lines()
}

func (l *labelList) lines() []Line {
	lines := joinLabels(distinctLabels(l.all))
	sortForReading(lines)
	return lines
}

// distinctLabels keeps the last of the labels that have the same text in about the same place.
// They stay in the order that they were drawn in.
func distinctLabels(labels []label) []label {
	var kept []label
	// places has the indexes in kept of each text.
	places := map[string][]int{}
	for i := len(labels) - 1; i >= 0; i-- {
		l := labels[i]
		if l.text == "" {
			continue
		}
		same := places[l.text]
		if over := slices.IndexFunc(same, func(k int) bool { return l.box.shadows(kept[k].box) }); over >= 0 {
			// A space comes before a letter's shadow, which is drawn first.
			top := &kept[same[over]]
			top.afterSpace = top.afterSpace || l.afterSpace
			continue
		}
		places[l.text] = append(same, len(kept))
		kept = append(kept, l)
	}
	slices.Reverse(kept)
	return kept
}

// shadows reports whether two boxes of the same text are so close that they read as one.
func (b box) shadows(c box) bool {
	const (
		// maxShift is how far a shadow or an outline lies from its text, in heights of the text.
		maxShift = 0.4
		// thinShadow is the shift in pixels that may take a shadow clear of a dot or a thin letter.
		thinShadow = 2
		rounding   = 0.01
	)
	if !b.grown(thinShadow).touches(c) {
		return false
	}
	// A copy that is clipped or scaled lies within the other, so only what sticks out counts as a shift.
	shared := b.intersect(c)
	shiftX := fastMin(b.width(), c.width()) - shared.width()
	shiftY := fastMin(b.height(), c.height()) - shared.height()
	if abs(shiftX-shiftY) <= rounding && shiftX <= thinShadow+rounding {
		return true
	}
	limit := maxShift * fastMin(b.height(), c.height())
	// The two letters of "ll" are a small shift apart, but they share little of their width.
	return shiftX <= limit && shiftY <= limit && shiftX < shared.width()
}

// sortForReading sorts lines into rows from the top, and each row from the left.
func sortForReading(lines []Line) {
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.middle(), b.middle()) })
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && inSameRow(lines[0], lines[end]) {
			end++
		}
		slices.SortStableFunc(lines[:end], func(a, b Line) int { return cmp.Compare(a.Box.Min.X, b.Box.Min.X) })
		lines = lines[end:]
	}
}

// middle returns the y of the line's centre.
func (l Line) middle() float64 { return (float64(l.Box.Min.Y) + float64(l.Box.Max.Y)) / 2 }

// inSameRow reports whether each of two lines has its middle beside the other line.
func inSameRow(upper, lower Line) bool {
	return lower.middle() < float64(upper.Box.Max.Y) && upper.middle() > float64(lower.Box.Min.Y)
}
