package scene

import (
	"image"
	"slices"
	"strings"
)

// Shows reports whether Find would find text on the screen. A wait calls it in every tick, so it
// joins lines only when it must.
func Shows(text string) bool {
	mu.Lock()
	defer mu.Unlock()
	if frame.screen == nil {
		return false
	}
	labels := &frame.screen.labels
	for _, l := range labels.all {
		if l.text != "" && strings.Contains(l.text, text) {
			return true
		}
	}
	return labels.haveLettersOf(fold(text)) && len(Find(labels.lines(), text)) > 0
}

// haveLettersOf reports whether each character of a folded text could come from some label.
func (l *labelList) haveLettersOf(text string) bool {
	for _, r := range text {
		// These may stand for other characters, or for a gap.
		if strings.ContainsRune(` '".-`, r) {
			continue
		}
		if !slices.ContainsFunc(l.all, func(each label) bool { return strings.ContainsRune(each.text, r) }) {
			return false
		}
	}
	return true
}

// Find returns the best kind of match for text that there is among lines, in reading order. The
// empty text matches every line. A match within a joined line, or across wrapped lines, has all
// of their text and the box of the part to aim at.
func Find(lines []Line, text string) []Line {
	if text == "" {
		return lines
	}
	plain := fold(text)
	// A string that the game has drawn keeps its own box, whatever it has been joined to.
	drawn := asDrawn(lines)
	searches := []func() []Line{
		func() []Line { return linesWhere(drawn, func(line string) bool { return line == text }) },
		func() []Line { return linesWhere(lines, func(line string) bool { return line == text }) },
		func() []Line {
			return linesWhere(drawn, func(line string) bool { return strings.Contains(line, text) })
		},
		func() []Line { return linesWhere(lines, func(line string) bool { return fold(line) == plain }) },
		func() []Line { return findWithin(lines, plain) },
		func() []Line { return findWrapped(lines, plain) },
	}
	for _, search := range searches {
		if found := search(); len(found) > 0 {
			return found
		}
	}
	return nil
}

// asDrawn returns lines with each that was joined replaced by the strings that it was joined from.
func asDrawn(lines []Line) []Line {
	if !slices.ContainsFunc(lines, func(line Line) bool { return line.joined != nil }) {
		return lines
	}
	var drawn []Line
	for _, line := range lines {
		if line.joined == nil {
			drawn = append(drawn, line)
			continue
		}
		for _, part := range line.joined.parts {
			if !part.glyph {
				drawn = append(drawn, Line{Text: part.text, Box: part.box.pixels()})
			}
		}
	}
	sortForReading(drawn)
	return drawn
}

func linesWhere(lines []Line, matches func(text string) bool) []Line {
	var found []Line
	for _, line := range lines {
		if matches(line.Text) {
			found = append(found, Line{Text: line.Text, Box: line.Box})
		}
	}
	return found
}

// findWithin returns the lines that contain a folded text. A joined line may be a row of
// buttons, so each place in it is a match of its own.
func findWithin(lines []Line, text string) []Line {
	if text == "" {
		return nil
	}
	var found []Line
	for _, line := range lines {
		plain := fold(line.Text)
		for from := 0; ; {
			index := strings.Index(plain[from:], text)
			if index < 0 {
				break
			}
			start := from + index
			from = start + len(text)
			found = append(found, Line{Text: line.Text, Box: line.boxOfSpan(start, from)})
			if line.joined == nil {
				break
			}
		}
	}
	return found
}

// boxOfSpan returns the box around the labels that have some bytes of the line's folded text.
func (l Line) boxOfSpan(start, end int) image.Rectangle {
	if l.joined == nil {
		return l.Box
	}
	around := noBox
	offset := 0
	for _, part := range l.joined.parts {
		if part.afterSpace {
			offset++
		}
		length := len(fold(part.text))
		if offset < end && offset+length > start {
			around = around.union(part.box)
		}
		offset += length
	}
	if around.empty() {
		return l.Box
	}
	return around.pixels()
}
