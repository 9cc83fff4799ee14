// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilottext

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// Pen follows one string as its glyphs are drawn. It is for the goroutine that draws them.
type Pen struct {
	pen agent.Pen
}

// Discarded reports whether a benchmark wants text left out before it is laid out.
func Discarded() bool {
	return ui.PilotDiscardsEverything()
}

// Begin is called before the first glyph, with the options for the whole string, which may be nil.
func Begin(dst *ebiten.Image, text string, options *ebiten.DrawImageOptions) Pen {
	layer, clip, originX, originY := ui.PilotTextTarget(dst)
	if layer == nil {
		return Pen{}
	}
	transform := agent.Affine{A: 1, D: 1, X: float32(originX), Y: float32(originY)}
	if options != nil {
		transform.A = float32(options.GeoM.Element(0, 0))
		transform.B = float32(options.GeoM.Element(0, 1))
		transform.C = float32(options.GeoM.Element(1, 0))
		transform.D = float32(options.GeoM.Element(1, 1))
		transform.X += float32(options.GeoM.Element(0, 2))
		transform.Y += float32(options.GeoM.Element(1, 2))
		if isInvisible(&options.ColorScale) {
			text = ""
		}
	}
	return Pen{pen: layer.Write(text, transform, clip)}
}

// isInvisible reports whether a scale leaves nothing to see. Colors are premultiplied, so one
// with no alpha still adds light unless its other channels are zero too.
func isInvisible(scale *ebiten.ColorScale) bool {
	return scale.A() <= 0 && scale.R()+scale.G()+scale.B() <= 0
}

// Glyph notes the image, which may be nil, of the character at a byte's index.
func (p *Pen) Glyph(index int, glyph *ebiten.Image, x, y float64) {
	if glyph == nil {
		return
	}
	size := glyph.Bounds().Size()
	p.pen.Glyph(index, float32(x), float32(y), float32(size.X), float32(size.Y))
}

// End is called after the last glyph.
func (p *Pen) End() {
	p.pen.End()
}
