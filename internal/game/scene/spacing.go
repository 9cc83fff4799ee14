package scene

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// gap is what the distance between two labels means. Up to space, it counts the empty cells between them.
type gap uint8

const (
	// tight is the gap within a word.
	tight gap = iota
	space
	// apart is the gap between two lines.
	apart
)

// These are in heights of a line's tallest letter, since a label does not know its font.
const (
	// minSpace is how much wider a space is than the usual gap between letters.
	minSpace = 0.17
	// minDigitSpace is more, as digits all get the same room, which a 1 does not fill.
	minDigitSpace = 0.33
	// maxSpace is the widest gap within a line. A square font's space is as wide as it is high.
	maxSpace = 1.25
	// markRoom is what a dot or a comma leaves empty of its cell, in a font of fixed pitch.
	markRoom = 0.5
	// maxTracking is the widest usual gap between the letters of a word. A wider one is a grid's.
	maxTracking = 0.6
	// maxDigitTracking is less, as grids of digits are common, and joining them makes up a number.
	maxDigitTracking = 0.3
	// maxVerticalTracking is more, as it takes in the room above small letters.
	maxVerticalTracking = 0.8
)

func abs(v float32) float32 { return fastMax(v, -v) }

func (b box) middleX() float32 { return (b.x0 + b.x1) / 2 }

func (b box) middleY() float32 { return (b.y0 + b.y1) / 2 }

// lowerMedian returns the middle one of some values, or the lower of the two in the middle.
func lowerMedian(values []float32) float32 {
	sorted := slices.Clone(values)
	slices.Sort(sorted)
	return sorted[(len(sorted)-1)/2]
}

// gapsOf says what lies between each two neighbours in a run of letters.
func gapsOf(run []label, way direction) []gap {
	var size float32
	var boxes []box
	var widths []float32
	for i, letter := range run {
		size = fastMax(size, letter.box.height())
		boxes = append(boxes, way.turn(letter.box))
		if i > 0 {
			widths = append(widths, boxes[i].x0-boxes[i-1].x1)
		}
	}
	usual := lowerMedian(widths)
	spaces := knownSpaces(run)
	if spaces == nil && usual > trackingLimit(run, way)*size {
		return repeated(apart, len(widths))
	}
	if len(widths) == 1 {
		// One gap cannot show what is usual.
		usual = 0
	}
	cells := cellsBetween(boxes)

	gaps := make([]gap, len(widths))
	for i, width := range widths {
		extra := (width - usual) / size
		gaps[i] = guessGap(run[i], run[i+1], extra)
		if cells != nil && cells[i] <= 2 {
			gaps[i] = min(gaps[i], gap(cells[i]-1))
		}
		// Another label may follow a line whose spaces are known, with no space drawn between them.
		if spaces != nil && (spaces[i] == space || extra <= maxTracking) {
			gaps[i] = spaces[i]
		}
	}
	return gaps
}

// guessGap says what a gap between two letters means. extra is how much wider it is than the usual one.
func guessGap(left, right label, extra float32) gap {
	least := float32(minSpace)
	if isDigit(left) && isDigit(right) {
		least = minDigitSpace
	}
	if isSmallMark(right) {
		least += markRoom
	}
	most := float32(maxSpace)
	if isSmallMark(left) {
		most += markRoom
	}
	switch {
	case extra <= least:
		return tight
	case extra <= most:
		return space
	}
	return apart
}

func isSmallMark(l label) bool { return strings.Trim(l.text, ".,:;!'") == "" }

func repeated(g gap, count int) []gap {
	gaps := make([]gap, count)
	for i := range gaps {
		gaps[i] = g
	}
	return gaps
}

func isDigit(l label) bool { return strings.ContainsFunc(l.text, unicode.IsDigit) }

// knownSpaces returns the gaps in a run of letters if the game has said where its spaces are, and else nil.
func knownSpaces(run []label) []gap {
	if run[0].glyph {
		return spacesInLayouts(run)
	}
	// Blank cells in a grid of digits are drawn as spaces too.
	hasSpace := slices.ContainsFunc(run[1:], func(l label) bool { return l.afterSpace })
	if !hasSpace || !hasLetters(run) {
		return nil
	}
	gaps := repeated(tight, len(run)-1)
	for i, letter := range run[1:] {
		if letter.afterSpace {
			gaps[i] = space
		}
	}
	return gaps
}

func hasLetters(run []label) bool {
	return slices.ContainsFunc(run, func(l label) bool { return strings.ContainsFunc(l.text, unicode.IsLetter) })
}

// trackingLimit returns the widest usual gap at which a run is still read as words.
func trackingLimit(run []label, way direction) float32 {
	switch {
	case way == downwards && (!hasLetters(run) || len(run) < 3):
		// A column of digits, or one letter above another, is more likely a list than a word.
		return -math.MaxFloat32
	case way == downwards:
		return maxVerticalTracking
	case hasLetters(run):
		return maxTracking
	}
	return maxDigitTracking
}

// cellsBetween returns how many cells each box is from the next, if they lie at a fixed pitch, and
// else nil. A thin letter leaves a wide gap in its cell, which is not a space.
func cellsBetween(boxes []box) []int {
	// A few letters of any font may seem to have one.
	if len(boxes) < 4 {
		return nil
	}
	anchors := [...]func(box) float32{
		box.middleX,
		func(b box) float32 { return b.x0 },
		func(b box) float32 { return b.x1 },
	}
	for _, anchor := range anchors {
		var steps []float32
		for i := 1; i < len(boxes); i++ {
			steps = append(steps, anchor(boxes[i])-anchor(boxes[i-1]))
		}
		if cells := wholeMultiples(steps); cells != nil {
			return cells
		}
	}
	return nil
}

// wholeMultiples returns each step in units of the usual one, or nil if any is far from a whole number.
func wholeMultiples(steps []float32) []int {
	const tolerance = 0.12
	pitch := lowerMedian(steps)
	var multiples []int
	for _, step := range steps {
		ratio := float64(step / pitch)
		whole := math.Round(ratio)
		if pitch <= 0 || whole < 1 || math.Abs(ratio-whole) > tolerance {
			return nil
		}
		multiples = append(multiples, int(whole))
	}
	return multiples
}

// gapBetweenWords says what lies between a word and the one that was drawn after it.
func gapBetweenWords(left, right joinedLine) gap {
	const (
		// maxWordSpace is in mean widths of a letter: a fixed-pitch font's space and the room around a comma.
		maxWordSpace = 1.7
		// minWordSpace is in heights. Strings drawn closer than this are parts of a word, as in two colours.
		minWordSpace = 0.1
		// maxSizeRatio allows for "a" beside "Big", and not for a title beside small print.
		maxSizeRatio = 2
	)
	last := left.parts[len(left.parts)-1]
	first := right.parts[0]
	// The gap between two letters has been judged already, with all of their run in view.
	if left.vertical || right.vertical || last.isLetter() && first.isLetter() {
		return apart
	}
	// Something drawn between two strings, such as the next button's background, sets them apart.
	if last.glyph != first.glyph || last.batch != first.batch {
		return apart
	}
	a, b := last.box, first.box
	size := fastMax(a.height(), b.height())
	sameSize := last.isLetter() || first.isLetter() || size <= maxSizeRatio*fastMin(a.height(), b.height())
	inRow := abs(a.middleY()-b.middleY()) < size/2
	letters := utf8.RuneCountInString(last.text) + utf8.RuneCountInString(first.text)
	letterWidth := (a.width() + b.width()) / float32(letters)
	width := b.x0 - a.x1
	switch {
	case !sameSize || !inRow || width < -letterWidth/2 || width > maxWordSpace*letterWidth:
		return apart
	case width < minWordSpace*size && !first.afterSpace:
		return tight
	}
	return space
}
