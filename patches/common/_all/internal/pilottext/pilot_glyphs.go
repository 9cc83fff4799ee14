// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilottext

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2"
)

// Letters hands out the characters of a string to the glyphs that a game will draw by itself.
type Letters struct {
	text string
	// lastStart is where in text the latest glyph's characters start.
	lastStart int
}

// LettersOf notes that a game has asked for the glyphs of a string, and returns its Letters.
func LettersOf(text string) Letters {
	agent.NoteLayout(text)
	return Letters{text: text, lastStart: -1}
}

// Next returns the characters of the next glyph, which is for a range of bytes. Of several glyphs
// for one range, such as a letter and its accent, only the first gets any.
func (l *Letters) Next(start, end int) string {
	if start == l.lastStart || start < 0 || start > end || end > len(l.text) {
		return ""
	}
	l.lastStart = start
	return l.text[start:end]
}

// Mark notes that drawing a glyph's image, which may be nil, writes a letter. It returns the image.
func Mark(glyph *ebiten.Image, letter string) *ebiten.Image {
	if letter != "" {
		agent.MarkGlyph(glyph, letter)
	}
	return glyph
}
