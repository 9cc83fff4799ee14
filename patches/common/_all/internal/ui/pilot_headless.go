// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	stdcontext "context"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// A headless game is told of a monitor of this size.
const (
	headlessMonitorWidth  = 1920
	headlessMonitorHeight = 1080
)

// runHeadless runs the game with a window, a monitor and devices that are all virtual. Of the
// system it uses only a graphics driver, so that the game finds the same on every platform.
func (u *UserInterface) runHeadless(game Game, options *RunOptions) error {
	// A hidden window belongs to the thread that made it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	hidden, err := u.openHeadlessDriver(options)
	if err != nil {
		return err
	}
	ctx, cancel := stdcontext.WithCancel(stdcontext.Background())
	defer cancel()
	if options.SingleThread {
		u.mainThread = thread.NewNoopThread()
	} else {
		mainThread := thread.NewOSThread()
		u.mainThread = headlessMainThread{OSThread: mainThread}
		if hidden != nil {
			go u.answerWindowSystem(ctx, mainThread)
		}
	}
	graphicscommand.SetOSThreadAsRenderThread()
	go graphicscommand.LoopRenderThread(ctx)

	u.openHeadlessWindow()
	defer closeHeadlessWindow()
	u.startHeadless(game, options)

	// The driver's context is left to the end of the process: tearing it down is
	// where software renderers are known to crash.
	defer u.stopHeadless()
	defer u.setTerminated()
	defer graphicscommand.Terminate()

	if options.SingleThread {
		return u.loopHeadless()
	}
	// As in a window, the game has a goroutine of its own. The calling goroutine is tied
	// to a thread, which makes every switch from it to another goroutine slow.
	running, stop := stdcontext.WithCancel(ctx)
	go func() {
		defer stop()
		err = u.loopHeadless()
	}()
	// The loop's only error is that it has been stopped.
	_ = u.mainThread.Loop(running)
	return err
}

// headlessMainThread runs the functions that a headless game gives to RunOnMainThread.
type headlessMainThread struct {
	*thread.OSThread
}

// Call runs f on the thread. If the standard library has the overlay, f gets the caller's seeded
// random numbers and clock.
func (t headlessMainThread) Call(f func()) {
	type delegator interface {
		Delegate(call func(func()), f func())
	}
	if hook, patched := any(time.Sunday).(interface{ EbipilotControl() any }); patched {
		if overlay, ok := hook.EbipilotControl().(delegator); ok {
			overlay.Delegate(t.OSThread.Call, f)
			return
		}
	}
	t.OSThread.Call(f)
}

// loopHeadless gives the agent one frame after another, until the game ends.
func (u *UserInterface) loopHeadless() error {
	for {
		width, height := u.Window().Size()
		if u.IsFullscreen() {
			width, height = headlessMonitorWidth, headlessMonitorHeight
		}
		view := pilotView{
			outsideWidth:      float64(width),
			outsideHeight:     float64(height),
			deviceScaleFactor: 1,
			screenWidth:       width,
			screenHeight:      height,
		}
		if _, err := pilotFrame(view); err != nil {
			return err
		}
	}
}
