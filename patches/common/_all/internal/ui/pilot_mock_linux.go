// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package ui

import (
	stdcontext "context"
	"errors"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// startMockRenderer sets the engine up as runHeadless does, but for good and with no game.
func (u *UserInterface) startMockRenderer() error {
	if !pilotHeadless {
		return errors.New("it renders headless, which EBIPILOT_HEADLESS=0 forbids")
	}
	if err := u.openSurfacelessDriver(); err != nil {
		return err
	}
	u.mainThread = thread.NewNoopThread()
	graphicscommand.SetOSThreadAsRenderThread()
	go graphicscommand.LoopRenderThread(stdcontext.Background())

	u.openHeadlessWindow()
	u.startHeadless(nil, &RunOptions{})
	return nil
}
