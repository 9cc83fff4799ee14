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
	return frame.screen != nil && slices.ContainsFunc(frame.screen.marks, func(m mark) bool { return m.text != "" && strings.Contains(m.text, text) })
}

// Lines returns the lines on the screen, in reading order. One that is drawn
// several times in one place, as for a shadow or an outline, counts once.
func Lines() []Line {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return nil
	}
	var lines []Line
	places := map[string][]box{}
	for i := len(frame.screen.marks) - 1; i >= 0; i-- {
		m := frame.screen.marks[i]
		if m.text == "" || slices.ContainsFunc(places[m.text], m.box.mostlyOn) {
			continue
		}
		places[m.text], lines = append(places[m.text], m.box), append(lines, Line{m.text, m.box.pixels()})
	}

	// A row is a line, and those below it whose middle is still beside it.
	middle := func(l Line) int { return l.Box.Min.Y + l.Box.Max.Y }
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(middle(a), middle(b)) })
	for rest := lines; len(rest) > 0; {
		n := 1
		for n < len(rest) && middle(rest[n]) < 2*rest[0].Box.Max.Y && middle(rest[0]) > 2*rest[n].Box.Min.Y {
			n++
		}
		slices.SortStableFunc(rest[:n], func(a, b Line) int { return cmp.Compare(a.Box.Min.X, b.Box.Min.X) })
		rest = rest[n:]
	}
	return lines
}

func (b box) mostlyOn(c box) bool { return b.cut(c).area() > 0.4*lower(b.area(), c.area()) }

// Find returns those of some lines that are text, or if none is, those that contain it.
func Find(lines []Line, text string) (found []Line) {
	exact := slices.ContainsFunc(lines, func(l Line) bool { return l.Text == text })
	for _, l := range lines {
		if l.Text == text || !exact && strings.Contains(l.Text, text) {
			found = append(found, l)
		}
	}
	return found
}
