// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build release || !(darwin || linux || windows) || android || ios || nintendosdk || playstation5

package pilottext

import (
	"github.com/hajimehoshi/ebiten/v2"
)

type Pen struct{}

func Begin(dst *ebiten.Image, text string, options *ebiten.DrawImageOptions) Pen {
	return Pen{}
}

func (p *Pen) Glyph(index int, glyph *ebiten.Image, x, y float64) {
}

func (p *Pen) End() {
}
