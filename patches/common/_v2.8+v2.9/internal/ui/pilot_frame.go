// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"io/fs"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/file"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
)

// These are the steps of a frame, and the parts of its input, as
// these versions of the engine spell them.

func (c *context) pilotUpdate(u *UserInterface, v pilotView) error {
	_, err := c.updateFrameImpl(u.graphicsDriver, 1, v.outsideWidth, v.outsideHeight, v.deviceScaleFactor, u, false)
	return err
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

func pilotFlush(driver graphicsdriver.Graphics, present bool) error {
	// Only a swap frees a frame's buffers. With no surface, or with nothing
	// queued for the screen, it does nothing else.
	if present || pilotSurfaceless || pilotDefers {
		return atlas.SwapBuffers(driver)
	}
	return graphicscommand.FlushCommands(driver, false)
}

// These versions do not know of the lock keys.

func pilotLockKeys(*InputState) (capsLock, numLock bool) {
	return false, true
}

func pilotSetLockKeys(_ *InputState, capsLock, numLock bool) {
}

func pilotTouch(t agent.Touch) Touch {
	return Touch{ID: TouchID(t.ID), X: t.X, Y: t.Y}
}

func (u *UserInterface) pilotFiles(paths []string) fs.FS {
	return file.NewVirtualFS(paths)
}
