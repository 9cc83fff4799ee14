// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// pilotGame is the ui.PilotGame, where its methods are described. It gives the agent the
// pictures, which only this package can reach. The agent looks for its name in tracebacks.
type pilotGame struct {
	*gameForUI

	// final stands in for the screen, which cannot be read or drawn again.
	final *Image
}

// NewOffscreenImage tells the agent which image the game's Draw is given.
func (g *pilotGame) NewOffscreenImage(width, height int) *ui.Image {
	offscreen := g.gameForUI.NewOffscreenImage(width, height)
	agent.SetScreen(offscreen.PilotLayer())
	return offscreen
}

// NewScreenImage keeps the agent from following what is drawn on the window itself.
func (g *pilotGame) NewScreenImage(width, height int) *ui.Image {
	screen := g.gameForUI.NewScreenImage(width, height)
	screen.PilotIgnore()
	return screen
}

func (g *pilotGame) Root() any {
	return g.game
}

func (g *pilotGame) Settle() {
	g.offscreen.pilotSettle()
}

func (g *pilotGame) DrawsFinalScreen() bool {
	_, ok := g.game.(FinalScreenDrawer)
	return ok
}

func (g *pilotGame) ComposeFinal(scale, offsetX, offsetY float64) {
	screen := g.screen
	if g.final != nil && g.final.Bounds() != screen.Bounds() {
		g.final.Deallocate()
		g.final = nil
	}
	if g.final == nil {
		g.final = newImage(screen.Bounds(), atlas.ImageTypeUnmanaged)
		g.final.image.PilotIgnore()
	}
	g.final.Clear()

	g.screen = g.final
	defer func() {
		g.screen = screen
	}()
	g.DrawFinalScreen(scale, offsetX, offsetY)
}

func (g *pilotGame) ShowFinal() {
	// The window may have been resized since the game last ran, so the picture is fitted and centered.
	from := g.final.Bounds().Size()
	to := g.screen.Bounds().Size()
	scale := min(float64(to.X)/float64(from.X), float64(to.Y)/float64(from.Y))
	marginX := (float64(to.X) - float64(from.X)*scale) / 2
	marginY := (float64(to.Y) - float64(from.Y)*scale) / 2

	options := &DrawImageOptions{}
	options.GeoM.Scale(scale, scale)
	options.GeoM.Translate(marginX, marginY)
	g.screen.DrawImage(g.final, options)
}

func (g *pilotGame) Pixels(final bool) *image.RGBA {
	return g.pixelsOf(g.picture(final))
}

func (g *pilotGame) CopiedPixels(final bool) *image.RGBA {
	src := g.picture(final)
	copied := newImage(src.Bounds(), atlas.ImageTypeUnmanaged)
	defer copied.Deallocate()
	copied.image.PilotIgnore()
	copied.DrawImage(src, &DrawImageOptions{Blend: BlendCopy})
	return g.pixelsOf(copied)
}

func (g *pilotGame) picture(final bool) *Image {
	if final {
		return g.final
	}
	return g.offscreen
}

func (g *pilotGame) pixelsOf(src *Image) *image.RGBA {
	dst := image.NewRGBA(src.Bounds())
	src.ReadPixels(dst.Pix)
	if !g.transparent {
		// The colors are premultiplied, so making every pixel opaque puts black behind them.
		for alpha := 3; alpha < len(dst.Pix); alpha += 4 {
			dst.Pix[alpha] = 0xff
		}
	}
	return dst
}

func (g *pilotGame) SourceOf(value any) agent.LayerSource {
	img, _ := value.(*Image)
	if img == nil || img.isDisposed() {
		return agent.LayerSource{}
	}
	return img.pilotSource()
}
