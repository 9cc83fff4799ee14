// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	agent.OfferMocks(func() agent.MockEngine {
		return ui.NewPilotMock((&gameForUI{}).UpdateInputState)
	})
}

func pilotRun(g *gameForUI, options *ui.RunOptions) error {
	return ui.Get().RunPiloted(&pilotGame{gameForUI: g}, options)
}

// pilotRate returns what ActualFPS and ActualTPS report. When the agent paces
// the game, both are the rate of game time, however fast ticks really run.
func pilotRate(measured float64) float64 {
	switch {
	case !ui.PilotDrives():
		return measured
	case TPS() == SyncWithFPS:
		return DefaultTPS
	}
	return float64(TPS())
}

// pilotScale returns what DeviceScaleFactor reports.
func pilotScale(actual float64) float64 {
	if scale := agent.Pinned().Scale; scale > 0 {
		return scale
	}
	return actual
}

// pilotMonitorSize returns the size that a monitor reports.
func pilotMonitorSize(width, height int) (int, int) {
	if v := agent.Pinned(); v.MonitorWidth > 0 {
		return v.MonitorWidth, v.MonitorHeight
	}
	return width, height
}

func pilotVibrate(options *VibrateOptions) {
	agent.Vibrate(-1, options.Duration, options.Magnitude, 0)
}

// pilotGame gives the agent the pictures, which only this package can reach.
type pilotGame struct {
	*gameForUI

	// final stands in for the screen, which cannot be read or drawn again.
	final *Image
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
		g.final.image.PilotLayer().Ignore()
	}
	g.final.Clear()

	g.screen = g.final
	defer func() {
		g.screen = screen
	}()
	g.DrawFinalScreen(scale, offsetX, offsetY)
}

func (g *pilotGame) ShowFinal() {
	// The window may have been resized since the game last ran.
	from, to := g.final.Bounds().Size(), g.screen.Bounds().Size()
	scale := min(float64(to.X)/float64(from.X), float64(to.Y)/float64(from.Y))
	op := &DrawImageOptions{}
	op.GeoM.Scale(scale, scale)
	op.GeoM.Translate((float64(to.X)-float64(from.X)*scale)/2, (float64(to.Y)-float64(from.Y)*scale)/2)
	g.screen.DrawImage(g.final, op)
}

func (g *pilotGame) Pixels(final bool) *image.RGBA {
	src := g.offscreen
	if final {
		src = g.final
	}
	dst := image.NewRGBA(src.Bounds())
	src.ReadPixels(dst.Pix)
	if !g.transparent {
		// The colors are premultiplied, so this puts black behind them.
		for i := 3; i < len(dst.Pix); i += 4 {
			dst.Pix[i] = 0xff
		}
	}
	return dst
}
