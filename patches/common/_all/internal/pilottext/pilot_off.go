// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package pilottext

import (
	"github.com/hajimehoshi/ebiten/v2"
)

// Pen does nothing in a build without the agent.
type Pen struct{}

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
