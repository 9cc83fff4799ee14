// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// This file has the steps of a frame, and the parts of its input, whose form is that of v2.8 and v2.9.

// pilotUpdate runs a frame with exactly one tick in it.
func (c *context) pilotUpdate(u *UserInterface, v pilotView) error {
	const (
		ticks     = 1
		forceDraw = false
	)
	_, err := c.updateFrameImpl(u.graphicsDriver, ticks, v.outsideWidth, v.outsideHeight,
		v.deviceScaleFactor, u, forceDraw)
	return err
}

func pilotNewContext(game Game, _ *RunOptions) *context {
	return newContext(game)
}

func (c *context) pilotLayout(v pilotView) {
	c.layoutGame(v.outsideWidth, v.outsideHeight, v.deviceScaleFactor)
}

func (c *context) pilotClearScreen() {
	c.screen.clear()
}

// pilotFinish completes the anti-aliased drawing on an image.
func (i *Image) pilotFinish() {
	i.flushBufferIfNeeded()
}

func pilotEndFrame(graphicsdriver.Graphics) error {
	return atlas.EndFrame()
}

// pilotFlush sends the queued commands to the driver, and shows the screen if present is set.
func pilotFlush(driver graphicsdriver.Graphics, present bool) error {
	if !present {
		driver = graphicscommand.PilotUnpresented(driver)
	}
	// Only a swap frees what the engine keeps for a frame.
	return atlas.SwapBuffers(driver)
}

// pilotLockKeys returns a keyboard's usual state, as these versions do not know of the lock keys.
func pilotLockKeys(*InputState) (capsLock, numLock bool) {
	return false, true
}

func pilotSetLockKeys(_ *InputState, capsLock, numLock bool) {
}

func pilotTouch(t agent.Touch) Touch {
	return Touch{ID: TouchID(t.ID), X: t.X, Y: t.Y}
}
