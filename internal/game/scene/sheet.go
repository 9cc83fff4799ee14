package scene

import (
	"image"
	"strings"
)

// sheet is a part of an image that is a grid of letters. A glyph's image is a sheet of one.
type sheet struct {
	region image.Rectangle
	cell   image.Point
	// letters has the text of each cell, row by row.
	letters []string
	// font is the declared font that the sheet is of. It is nil for a glyph's image.
	font *Font
}

// letterIn returns the letter whose cell has all of a box, or "".
func (s *sheet) letterIn(read box) string {
	// slack allows for texture coordinates that reach a little into the next cell.
	const slack = 1
	middle := image.Pt(int(read.middleX()), int(read.middleY()))
	if !middle.In(s.region) {
		return ""
	}
	column := (middle.X - s.region.Min.X) / s.cell.X
	row := (middle.Y - s.region.Min.Y) / s.cell.Y
	columns := s.region.Dx() / s.cell.X
	index := row*columns + column
	corner := s.region.Min.Add(image.Pt(column*s.cell.X, row*s.cell.Y))
	cell := boxOf(image.Rectangle{Min: corner, Max: corner.Add(s.cell)})
	// A game may borrow a few pixels of a sheet to draw a plain shape.
	showsLetter := cell.grown(slack).contains(read) && read.height() >= cell.height()/2
	if column >= columns || index >= len(s.letters) || !showsLetter {
		return ""
	}
	return s.letters[index]
}

// MarkGlyph notes that a part of an image is the glyph for a text, which is mostly one character.
func MarkGlyph(glyph Source, text string) {
	mu.Lock()
	defer mu.Unlock()
	glyph.Layer.markGlyph(glyph.Region, text)
}

func (l *Layer) markGlyph(region image.Rectangle, text string) {
	text = strings.TrimSpace(text)
	if region.Empty() {
		return
	}
	for i := range l.sheets {
		known := &l.sheets[i]
		if known.font != nil || known.region != region {
			continue
		}
		// Two characters may share a glyph. The one that was laid out last is the likelier to be drawn.
		if known.letters[0] != text {
			known.letters[0] = strings.Clone(text)
		}
		return
	}
	// The clone lets go of the long string that the text may be a part of.
	l.sheets = append(l.sheets, sheet{region: region, cell: region.Size(), letters: []string{strings.Clone(text)}})
}

// readLetters puts on l the letters that a draw takes from the sheets of its first source, in order.
func (l *Layer) readLetters(d *Draw, sheets []sheet) {
	triangles := d.triangleCount()
	if d.Kind == Image {
		// The other half of the image goes the same way.
		triangles = 1
	}
	var last label
	for triangle := range triangles {
		read, toTarget, ok := d.mapping(triangle)
		if !ok {
			continue
		}
		letter := label{text: letterAt(sheets, read), box: toTarget.apply(read), glyph: true}
		isOtherHalf := letter.text == last.text && last.box.grown(0.5).contains(letter.box)
		if letter.text == "" || isOtherHalf {
			continue
		}
		last = letter
		if !typesetting.take(l, letter) {
			l.labels.add(letter, boxOf(d.Clip))
		}
	}
}

func letterAt(sheets []sheet, read box) string {
	for i := range sheets {
		if letter := sheets[i].letterIn(read); letter != "" {
			return letter
		}
	}
	return ""
}
