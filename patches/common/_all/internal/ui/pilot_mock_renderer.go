// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	stdcontext "context"
	"errors"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// startMockRenderer sets the engine up as runHeadless does, but for good and with no game.
func (u *UserInterface) startMockRenderer() error {
	if !pilotHeadless {
		return errors.New("it renders headless, which EBIPILOT_HEADLESS=0 forbids")
	}
	if err := u.openMockDriver(); err != nil {
		return err
	}
	u.mainThread = thread.NewNoopThread()
	graphicscommand.SetOSThreadAsRenderThread()
	go graphicscommand.LoopRenderThread(stdcontext.Background())

	u.openHeadlessWindow()
	u.startHeadless(nil, &RunOptions{})
	return nil
}

// openMockDriver is openHeadlessDriver for a test, which does not run on the main thread.
func (u *UserInterface) openMockDriver() error {
	if runtime.GOOS == "darwin" {
		// There only the main thread may make a window, and Metal needs none.
		return u.openSystemDriver(&RunOptions{GraphicsLibrary: GraphicsLibraryMetal})
	}
	opened := make(chan error)
	go func() {
		// A hidden window belongs to the thread that made it.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()

		hidden, err := u.openHeadlessDriver(&RunOptions{})
		opened <- err
		if hidden == nil {
			return
		}
		windowThread := thread.NewOSThread()
		go u.answerWindowSystem(stdcontext.Background(), windowThread)
		// The loop's only error is that it has been stopped, which it never is.
		_ = windowThread.Loop(stdcontext.Background())
	}()
	return <-opened
}
