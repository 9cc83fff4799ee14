// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"
	"image"
	"math"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// This file has the game's methods as the engine calls them, and the steps of a frame as the
// agent calls them; agent.Engine describes those. All run on the game loop's goroutine.

func (p *piloted) Layout(outsideWidth, outsideHeight float64) (float64, float64) {
	if p.reusingLayout {
		return p.layoutWidth, p.layoutHeight
	}
	// Layout has no way to return an error.
	_ = p.agent.Run(agent.Layout, func() error {
		p.layoutWidth, p.layoutHeight = p.PilotGame.Layout(outsideWidth, outsideHeight)
		return nil
	})
	screen := image.Pt(int(math.Ceil(p.layoutWidth)), int(math.Ceil(p.layoutHeight)))
	window := image.Pt(int(outsideWidth), int(outsideHeight))
	// The description is replaced only if it has changed, so that most ticks allocate nothing.
	if last := p.description.Load(); last.Screen != screen || last.Window != window {
		p.description.Store(&agent.Description{Screen: screen, Window: window})
	}
	return p.layoutWidth, p.layoutHeight
}

func (p *piloted) Update() error {
	return p.agent.Run(agent.Update, p.PilotGame.Update)
}

func (p *piloted) DrawOffscreen() error {
	return p.agent.Run(agent.Draw, func() error {
		if err := p.PilotGame.DrawOffscreen(); err != nil {
			return err
		}
		p.composed = false
		if !p.agent.Drives() {
			return nil
		}
		// A driven tick draws nothing on the screen, so what that would have set off is done
		// here. Each tick must end in the same way, whether or not anyone looks at it.
		p.Settle()
		p.ui.context.offscreen.pilotFinish()
		if p.DrawsFinalScreen() {
			p.compose()
		}
		return nil
	})
}

// compose makes the final picture of the last Draw, unless that has been done.
func (p *piloted) compose() {
	if p.composed {
		return
	}
	p.composed = true
	p.ComposeFinal(p.ui.context.screenScaleAndOffsets())
}

func (p *piloted) tick() error {
	p.tickView = p.viewForTick()
	if err := p.ui.context.pilotUpdate(p.ui, p.tickView); err != nil {
		return err
	}

	// If nothing was drawn, the commands for the odd new or released image can wait a while.
	const maxTicksWithoutFlush = 64
	draws, _ := pilot.DrawCounts()
	p.ticksSinceFlush++
	if draws == p.drawsAtFlush && p.ticksSinceFlush < maxTicksWithoutFlush {
		return nil
	}
	p.drawsAtFlush = draws
	p.ticksSinceFlush = 0
	return pilotFlush(p.ui.graphicsDriver, false)
}

func (p *piloted) draw() error {
	var drawErr error
	frameErr := p.inFrame(func() {
		// Since the tick, present may have laid the screen out for the real window.
		p.layOutAgain(p.tickView)
		_, drawErr = p.ui.context.drawGame(p.ui.graphicsDriver, p.ui, false)
	})
	flushErr := pilotFlush(p.ui.graphicsDriver, false)
	return errors.Join(drawErr, frameErr, flushErr)
}

func (p *piloted) present() error {
	if p.view.occluded || p.layoutWidth <= 0 || p.layoutHeight <= 0 {
		return nil
	}
	if err := p.inFrame(p.paintScreen); err != nil {
		return err
	}
	return pilotFlush(p.ui.graphicsDriver, true)
}

// paintScreen draws the last picture on the screen. It is called in a frame.
func (p *piloted) paintScreen() {
	c := p.ui.context
	p.layOutAgain(p.view)
	if p.DrawsFinalScreen() {
		// This comes first, as Metal clears the screen whenever drawing returns to it from another image.
		p.compose()
		c.pilotClearScreen()
		p.ShowFinal()
	} else {
		c.pilotClearScreen()
		p.DrawFinalScreen(c.screenScaleAndOffsets())
	}
	c.screen.pilotFinish()
}

// layOutAgain lays the screen out for a view, with the size that the game's Layout last returned.
func (p *piloted) layOutAgain(view pilotView) {
	p.reusingLayout = true
	p.ui.context.pilotLayout(view)
	p.reusingLayout = false
}

func (p *piloted) inFrame(f func()) (err error) {
	if err := atlas.BeginFrame(p.ui.graphicsDriver); err != nil {
		return err
	}
	// The frame ends also if the game panics, as the game may then still be looked at.
	defer func() {
		endErr := pilotEndFrame(p.ui.graphicsDriver)
		err = errors.Join(err, endErr, p.ui.error())
	}()
	err = p.ui.context.processFuncsInFrame(p.ui)
	f()
	return err
}

func (p *piloted) screen(final bool) *image.RGBA {
	if final {
		p.compose()
	}
	return p.Pixels(final)
}

func (p *piloted) look(final bool, look *agent.Look) *image.RGBA {
	if final {
		p.compose()
	}
	var pixels *image.RGBA
	graphicscommand.PilotLook(look, func() { pixels = p.CopiedPixels(final) })
	return pixels
}
