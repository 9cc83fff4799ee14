package widgets

import (
	"image"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// These are the measures of debugui's style and font, before its scale.
const (
	lineHeight  = 16
	titleHeight = 24
	padding     = 5
	letterWidth = 6
	// firstWideLetter is where the scripts begin whose letters are twice as wide.
	firstWideLetter = 0x2E80
)

// These are the types of debugui's commands that widgets are known by.
const (
	rectCommand = 2
	textCommand = 3
	iconCommand = 4
)

// debugui's colours are all greys, so their red tells them apart.
const (
	titleGrey       = 240
	scrollTrackGrey = 43
)

// role is what a drawing command is to a widget.
type role int

const (
	noMark role = iota
	buttonMark
	fieldMark
	textMark
	titleMark
	checkMark
	collapsedMark
	expandedMark
	downMark
	upMark
)

// frameRoles goes by a frame's grey, which is lighter under the cursor and with the focus.
var frameRoles = map[int]role{
	75: buttonMark, 95: buttonMark, 115: buttonMark,
	30: fieldMark, 35: fieldMark, 40: fieldMark,
}

// iconRoles goes by an icon's number.
var iconRoles = map[int]role{1: checkMark, 2: collapsedMark, 3: expandedMark, 4: downMark, 5: upMark}

// mark is a drawing command that says something about a widget.
type mark struct {
	role role
	path string
	box  image.Rectangle
	text string
}

// marks has a window's marks that have yet to be read, in the order of drawing.
type marks []mark

// readMarks leaves out borders, backgrounds, scroll bars and the icon in the title bar.
func readMarks(commands state.Cursor, window image.Rectangle) marks {
	var found marks
	afterScrollTrack := false
	for _, command := range commands.Elements() {
		m := mark{path: command.Path.String()}
		switch command.At("typ").Int() {
		case rectCommand:
			grey := command.At("rect.color.R").Int()
			m.box = rectangleAt(command.At("rect.rect"))
			// A title bar and a scroll bar's thumb have the colour of a field.
			if m.box.Min != window.Min && !afterScrollTrack {
				m.role = frameRoles[grey]
			}
			afterScrollTrack = grey == scrollTrackGrey
		case textCommand:
			m.text = command.At("text.str").Text()
			m.box = textBox(m.text).Add(pointAt(command.At("text.pos")))
			m.role = textMark
			if command.At("text.color.R").Int() == titleGrey {
				m.role = titleMark
			}
		case iconCommand:
			m.box = rectangleAt(command.At("icon.rect"))
			if command.At("icon.color.R").Int() != titleGrey {
				m.role = iconRoles[command.At("icon.icon").Int()]
			}
		}
		if m.role != noMark && !m.box.Empty() {
			found = append(found, m)
		}
	}
	return found
}

func textBox(text string) image.Rectangle {
	width := 0
	for _, letter := range text {
		width += letterWidth
		if letter >= firstWideLetter {
			width += letterWidth
		}
	}
	return image.Rect(0, 0, width, lineHeight)
}

// take removes the next mark and returns it, if it overlaps a box and has one of some roles.
func (m *marks) take(box image.Rectangle, roles ...role) (_ mark, ok bool) {
	if len(*m) == 0 {
		return mark{}, false
	}
	next := (*m)[0]
	if !slices.Contains(roles, next.role) || !next.box.Overlaps(box) {
		return mark{}, false
	}
	*m = (*m)[1:]
	return next, true
}
