// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows || ebipilot_js) || android || ios || nintendosdk || playstation5

package pilottext

import (
	"github.com/hajimehoshi/ebiten/v2"
)

// Pen does nothing in a build without the agent.
type Pen struct{}

// Discarded is false in a build without the agent.
func Discarded() bool {
	return false
}

// Begin returns a Pen that does nothing.
func Begin(dst *ebiten.Image, text string, options *ebiten.DrawImageOptions) Pen {
	return Pen{}
}

// Glyph does nothing in a build without the agent.
func (p *Pen) Glyph(index int, glyph *ebiten.Image, x, y float64) {
}

// End does nothing in a build without the agent.
func (p *Pen) End() {
}

// Letters does nothing in a build without the agent.
type Letters struct{}

// LettersOf returns Letters that do nothing.
func LettersOf(text string) Letters {
	return Letters{}
}

// Next returns "" in a build without the agent.
func (l *Letters) Next(start, end int) string {
	return ""
}

// Mark only returns the image in a build without the agent.
func Mark(glyph *ebiten.Image, letter string) *ebiten.Image {
	return glyph
}
