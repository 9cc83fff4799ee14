package scene

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A library such as etxt looks up each character's glyph, loads the glyph's image, and draws it as any
// other image. Told of those steps, this file marks the images as letters. Told of the string too, it
// gives each line the string's own text, so that no space has to be guessed.

// typesetter follows what such a library is doing.
type typesetter struct {
	// character and glyph are the latest lookup.
	character rune
	glyph     int
	// baseline is that of the glyph that was loaded last, and drawn is true once that has been drawn.
	baseline int
	drawn    bool

	// target is where a string is being drawn. Its Layer is nil between strings.
	target Source
	text   string
	// wraps is true if the library may break the string's lines further.
	wraps bool
	// batch is the target's as the string began. The draws of its glyphs are not to count.
	batch   uint32
	letters []setLetter
}

// setLetter is a letter of the string, where it was drawn.
type setLetter struct {
	label
	baseline int
}

var typesetting typesetter

// NoteLookup says that a font's glyph of this index is the one for a character.
func NoteLookup(character rune, glyph int) {
	mu.Lock()
	defer mu.Unlock()
	typesetting.character = character
	typesetting.glyph = glyph
}

// NoteGlyphImage says that an image has been loaded for the glyph of this index, to be drawn on a baseline.
func NoteGlyphImage(image Source, glyph, baseline int) {
	mu.Lock()
	defer mu.Unlock()
	t := &typesetting
	t.baseline = baseline
	t.drawn = false
	// A game may ask for a glyph by its index alone, and then its character is not known.
	if glyph != t.glyph || t.character == 0 {
		return
	}
	var encoded [utf8.UTFMax]byte
	size := utf8.EncodeRune(encoded[:], t.character)
	image.Layer.markGlyph(image.Region, string(encoded[:size]))
}

// BeginString says that the glyphs drawn onto target from now on spell text. If it
// returns true, the caller must call EndString. Only one string is followed at a time.
func BeginString(target Source, text string, wraps bool) bool {
	mu.Lock()
	defer mu.Unlock()
	t := &typesetting
	if t.target.Layer != nil {
		return false
	}
	target.Layer.spaced = target.Layer.spaced || strings.HasPrefix(text, " ")
	t.batch = target.Layer.batch
	t.target = target
	t.text = text
	t.wraps = wraps
	return true
}

// take keeps a letter that is drawn onto l, if it is one of the string's.
func (t *typesetter) take(l *Layer, letter label) bool {
	if l != t.target.Layer {
		return false
	}
	if count := len(t.letters); t.drawn && count > 0 && t.letters[count-1].text == letter.text {
		// The game's own draw function has drawn the glyph again, over its shadow.
		t.letters[count-1].box = letter.box
		return true
	}
	t.drawn = true
	t.letters = append(t.letters, setLetter{label: letter, baseline: t.baseline})
	return true
}

// EndString follows the last glyph of a string.
func EndString() {
	mu.Lock()
	defer mu.Unlock()
	t := &typesetting
	t.target.Layer.batch = t.batch
	from := 0
	for rest := t.letters; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].baseline == rest[0].baseline {
			count++
		}
		from = t.writeRow(rest[:count], from)
		rest = rest[count:]
	}
	t.target.Layer.spaced = strings.HasSuffix(t.text, " ")
	t.target = Source{}
	t.text = ""
	t.letters = t.letters[:0]
}

// writeRow makes a label of the letters on one baseline. It looks for them in the string from a
// byte on, and returns where they end. Letters that are not found there are left to be joined.
func (t *typesetter) writeRow(row []setLetter, from int) (end int) {
	layer := t.target.Layer
	clip := boxOf(t.target.Region)
	start, end, found := spanOf(t.text, from, row)
	if !found {
		// A line that is aligned to the right is drawn from its end.
		slices.Reverse(row)
		start, end, found = spanOf(t.text, from, row)
	}
	if !found {
		slices.Reverse(row)
		for _, letter := range row {
			layer.labels.add(letter.label, clip)
		}
		return from
	}
	around := noBox
	for _, letter := range row {
		around = around.union(letter.box)
	}
	if t.wraps {
		layer.writeLine(t.text[start:end], around, clip)
		return end
	}
	// A line that is partly clipped is listed whole.
	lineStart, lineEnd := lineAround(t.text, start)
	layer.writeLine(strings.TrimSpace(t.text[lineStart:lineEnd]), around, clip)
	return end
}

// spanOf returns the first bytes of text, from some byte on, that are these letters and what has no image between them.
func spanOf(text string, from int, letters []setLetter) (start, end int, found bool) {
	for offset := range text[from:] {
		start = from + offset
		if rest, ok := cutLetters(text[start:], letters); ok {
			return start, len(text) - len(rest), true
		}
	}
	return 0, 0, false
}

func cutLetters(text string, letters []setLetter) (rest string, ok bool) {
	for i, letter := range letters {
		if i > 0 {
			text = strings.TrimLeftFunc(text, hasNoImage)
		}
		text, ok = strings.CutPrefix(text, letter.text)
		if !ok {
			return "", false
		}
	}
	return text, true
}

// hasNoImage reports whether a character is a blank within a line.
func hasNoImage(r rune) bool { return !isLineBreak(r) && (unicode.IsSpace(r) || !unicode.IsGraphic(r)) }
