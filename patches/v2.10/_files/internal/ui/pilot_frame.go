// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/vmguest"
)

// This file has the steps of a frame, and the parts of its input, whose form is that of v2.10.

// pilotUpdate runs a frame with exactly one tick in it.
func (c *context) pilotUpdate(u *UserInterface, v pilotView) error {
	const (
		ticks     = 1
		forceDraw = false
	)
	_, err := c.updateFrameImpl(u.graphicsDriver, ticks, v.outsideWidth, v.outsideHeight,
		v.screenWidth, v.screenHeight, v.deviceScaleFactor, u, forceDraw)
	return err
}

// pilotNewContext does what the engine's Run does before its loop, for a loop that takes the place of that.
func pilotNewContext(game Game, options *RunOptions) *context {
	vmguest.MarkGuest(false)
	return newContext(game, options.ScreenTransparent)
}

func (c *context) pilotLayout(v pilotView) {
	c.layoutGame(v.outsideWidth, v.outsideHeight, v.screenWidth, v.screenHeight)
}

func (c *context) pilotClearScreen() {
	if c.screenTransparent {
		c.screen.clear()
	} else {
		c.screen.fillBlack()
	}
}

// pilotFinish does nothing, as an image of this version has no buffer to flush.
func (i *Image) pilotFinish() {
}

func pilotEndFrame(driver graphicsdriver.Graphics) error {
	return atlas.EndFrame(driver)
}

// pilotFlush sends the queued commands to the driver, and shows the screen if present is set.
func pilotFlush(driver graphicsdriver.Graphics, present bool) error {
	return atlas.FlushCommands(driver, present)
}

func pilotLockKeys(state *InputState) (capsLock, numLock bool) {
	return state.IsCapsLockOn(), state.IsNumLockOn()
}

func pilotSetLockKeys(state *InputState, capsLock, numLock bool) {
	state.CapsLock = NewLockKeyStateFromBool(capsLock)
	state.NumLock = NewLockKeyStateFromBool(numLock)
}

func pilotTouch(t agent.Touch) Touch {
	return Touch{ID: TouchID(t.ID), X: float64(t.X), Y: float64(t.Y)}
}
