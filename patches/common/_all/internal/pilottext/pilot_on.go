// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package pilottext

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// Pen follows one string as its glyphs are drawn.
type Pen struct {
	pen agent.Pen
}

// Begin is called before the first glyph, with the options for the whole string, which may be nil.
func Begin(dst *ebiten.Image, text string, options *ebiten.DrawImageOptions) Pen {
	layer, clip, x, y := ui.PilotTextTarget(dst)
	if layer == nil {
		return Pen{}
	}
	m := agent.Affine{A: 1, D: 1, X: float32(x), Y: float32(y)}
	if options != nil {
		at := func(i, j int) float32 { return float32(options.GeoM.Element(i, j)) }
		m = agent.Affine{A: at(0, 0), B: at(0, 1), C: at(1, 0), D: at(1, 1), X: m.X + at(0, 2), Y: m.Y + at(1, 2)}
		if c := &options.ColorScale; c.A() <= 0 && c.R()+c.G()+c.B() <= 0 {
			text = ""
		}
	}
	return Pen{layer.Write(text, m, clip)}
}

// Glyph notes the image, which may be nil, of the character at a byte's index.
func (p *Pen) Glyph(index int, glyph *ebiten.Image, x, y float64) {
	if glyph != nil {
		size := glyph.Bounds().Size()
		p.pen.Glyph(index, float32(x), float32(y), float32(size.X), float32(size.Y))
	}
}

// End is called after the last glyph.
func (p *Pen) End() {
	p.pen.End()
}
