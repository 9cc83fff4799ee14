package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/fonts"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// These read text that is drawn from images of letters. An image is an *ebiten.Image; any other
// value, or a nil or disposed one, is passed over. Any goroutine may call them, also before RunGame.

// sourceOf is what ReadLetters was given. A program may use etxt without the engine, and then knows no image.
var sourceOf fonts.SourceFunc = func(any) (LayerSource, bool) { return LayerSource{}, false }

// ReadLetters is called once, before any image is made. source returns the part of a layer that an image is.
func ReadLetters(source func(image any) (LayerSource, bool)) {
	sourceOf = source
	fonts.Declare(gameproc.This().Config, source)
}

// MarkGlyph notes that drawing an image writes a letter.
func MarkGlyph(image any, letter string) {
	if source, ok := sourceOf(image); ok {
		scene.MarkGlyph(source, letter)
	}
}

// NoteLayout notes a string whose glyphs the game has asked for.
func NoteLayout(text string) { scene.NoteLayout(text) }

// NoteLookup notes the index of the glyph that a library has found for a character.
func NoteLookup(character rune, glyph int) { scene.NoteLookup(character, glyph) }

// NoteGlyphImage notes the image that a library has loaded for a glyph, and the y that it is for.
func NoteGlyphImage(image any, glyph, baseline int) {
	if source, ok := sourceOf(image); ok {
		scene.NoteGlyphImage(source, glyph, baseline)
	}
}

// BeginString notes that a library is about to draw the glyphs of a string onto an image, and whether
// it may wrap the lines. If the result is true, EndString must follow the last glyph.
func BeginString(image any, text string, wraps bool) bool {
	target, ok := sourceOf(image)
	return ok && scene.BeginString(target, text, wraps)
}

// EndString follows BeginString.
func EndString() { scene.EndString() }
