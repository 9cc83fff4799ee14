package scene

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Only labels that were drawn one right after another are joined. That is how a game spells out a
// line, and it keeps apart the labels that merely lie side by side.

// joinedLine is the labels that make up a line, in reading order.
type joinedLine struct {
	// parts have afterSpace set where the line has a space.
	parts []label
	// box is the box around the parts.
	box box
	// vertical is true if the parts run downwards.
	vertical bool
}

func lineOf(l label) joinedLine { return joinedLine{parts: []label{l}, box: l.box} }

func (j *joinedLine) add(next joinedLine, afterSpace bool) {
	first := len(j.parts)
	j.parts = append(j.parts, next.parts...)
	j.parts[first].afterSpace = afterSpace
	j.box = j.box.union(next.box)
}

func (j *joinedLine) line() Line {
	if len(j.parts) == 1 {
		return Line{Text: j.parts[0].text, Box: j.box.pixels()}
	}
	j.parts[0].afterSpace = false
	var text strings.Builder
	for _, each := range j.parts {
		if each.afterSpace {
			text.WriteByte(' ')
		}
		text.WriteString(each.text)
	}
	return Line{Text: text.String(), Box: j.box.pixels(), joined: j}
}

// joinLabels makes lines of labels, which are in the order that they were drawn in.
func joinLabels(labels []label) []Line {
	var words []joinedLine
	for len(labels) > 0 {
		run, way := nextRun(labels)
		words = append(words, spell(run, way)...)
		labels = labels[len(run):]
	}
	joined := joinWords(words)
	var lines []Line
	for i := range joined {
		lines = append(lines, joined[i].line())
	}
	return lines
}

// direction is the way in which a game goes from one letter to the next.
type direction uint8

const (
	rightwards direction = iota
	// leftwards is how the digits of a number are often drawn.
	leftwards
	downwards
)

// turn returns a box as it would lie if the direction were rightwards.
func (d direction) turn(b box) box {
	switch d {
	case leftwards:
		return box{x0: -b.x1, y0: b.y0, x1: -b.x0, y1: b.y1}
	case downwards:
		return box{x0: b.y0, y0: b.x0, x1: b.y1, y1: b.x1}
	default:
		return b
	}
}

// isLetter reports whether a label is one character, with any accents, or one glyph.
func (l label) isLetter() bool {
	_, size := utf8.DecodeRuneInString(l.text)
	return l.glyph || !strings.ContainsFunc(l.text[size:], func(r rune) bool { return !unicode.IsMark(r) })
}

// nextRun returns the letters at the start of labels that follow each other in one direction,
// or else the first label alone.
func nextRun(labels []label) ([]label, direction) {
	for _, way := range [...]direction{rightwards, leftwards, downwards} {
		length := runLength(labels, way)
		// The last letter may only seem to belong, and be the first of a line that goes on.
		if way != rightwards && length > 1 && runLength(labels[length-1:], rightwards) > 1 {
			length--
		}
		if length > 1 {
			return labels[:length], way
		}
	}
	return labels[:1], rightwards
}

// runLength counts the letters at the start of labels that each lie a step on from the one before.
func runLength(labels []label, way direction) int {
	// maxGap is in heights of a letter. It is generous, as the whole run decides what a gap means.
	const maxGap = 2.5
	if !labels[0].isLetter() {
		return 1
	}
	size := labels[0].box.height()
	for i := 1; i < len(labels); i++ {
		size = fastMax(size, labels[i].box.height())
		last := way.turn(labels[i-1].box)
		next := way.turn(labels[i].box)
		// A wave takes a letter sideways, and a comma may lie wholly below the quote before it.
		sideways := fastMax(next.y0-last.y1, last.y0-next.y1)
		ahead := next.middleX() > last.middleX() && next.x0-last.x1 <= maxGap*size
		// A letter that is straight below or above is not ahead, even if it is a little wider.
		beside := sideways < 0 || sideways < size/2 && next.x0 >= last.middleX()
		stacked := next.x0 < last.middleX() && abs(next.middleY()-last.middleY()) > size*0.75
		if !labels[i].isLetter() || !ahead || !beside || stacked {
			return i
		}
	}
	return len(labels)
}

// spell makes lines of a run of letters. Those that prove to be too far apart stay single.
func spell(run []label, way direction) []joinedLine {
	if len(run) == 1 {
		return []joinedLine{lineOf(run[0])}
	}
	if way == leftwards {
		run = slices.Clone(run)
		slices.Reverse(run)
		way = rightwards
	}
	lines := []joinedLine{lineOf(run[0])}
	for i, between := range gapsOf(run, way) {
		next := lineOf(run[i+1])
		if between == apart {
			lines = append(lines, next)
			continue
		}
		last := &lines[len(lines)-1]
		last.add(next, between == space)
		last.vertical = way == downwards
	}
	return lines
}

// joinWords joins each word to the one before, if no more than a space lies between them.
func joinWords(words []joinedLine) []joinedLine {
	var lines []joinedLine
	for i, word := range words {
		between := apart
		if i > 0 {
			between = gapBetweenWords(words[i-1], word)
		}
		if between == apart {
			lines = append(lines, word)
			continue
		}
		lines[len(lines)-1].add(word, between == space)
	}
	return lines
}
