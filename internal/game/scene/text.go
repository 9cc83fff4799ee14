package scene

import (
	"cmp"
	"image"
	"slices"
	"strings"
)

// Line is a line of text on the screen.
type Line struct {
	Text string
	Box  image.Rectangle
}

// Shows reports whether any line on the screen contains text.
func Shows(text string) bool {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return false
	}
	for _, l := range frame.screen.labels.all {
		if l.text != "" && strings.Contains(l.text, text) {
			return true
		}
	}
	return false
}

// Lines returns the lines on the screen, in reading order. One that is drawn
// several times in one place, as for a shadow or an outline, counts once.
func Lines() []Line {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return nil
	}
	lines := distinctLines(frame.screen.labels.all)
	sortForReading(lines)
	return lines
}

// distinctLines keeps the last of the labels that have the same text in about the same place.
func distinctLines(labels []label) []Line {
	var lines []Line
	places := map[string][]box{}
	for i := len(labels) - 1; i >= 0; i-- {
		l := labels[i]
		if l.text == "" || slices.ContainsFunc(places[l.text], l.box.overlapsMuch) {
			continue
		}
		places[l.text] = append(places[l.text], l.box)
		lines = append(lines, Line{Text: l.text, Box: l.box.pixels()})
	}
	return lines
}

// overlapsMuch reports whether two boxes share over 40% of the smaller one.
func (b box) overlapsMuch(c box) bool {
	smaller := fastMin(b.area(), c.area())
	return b.intersect(c).area() > 0.4*smaller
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

// Find returns the lines that are exactly text or, if there are none, those that contain it.
func Find(lines []Line, text string) []Line {
	var exact, partial []Line
	for _, l := range lines {
		switch {
		case l.Text == text:
			exact = append(exact, l)
		case strings.Contains(l.Text, text):
			partial = append(partial, l)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return partial
}
