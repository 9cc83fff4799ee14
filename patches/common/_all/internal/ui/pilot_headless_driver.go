// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	stdcontext "context"
	"time"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/glfw"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// openHeadlessDriver gives a headless game its graphics driver. It returns the window that holds
// the driver's context, or nil if it needs none. Only its caller's thread may use that window.
func (u *UserInterface) openHeadlessDriver(options *RunOptions) (*glfw.Window, error) {
	if agent.Surfaceless() {
		return nil, u.openSurfacelessDriver()
	}
	// Metal and DirectX render to textures with no window system. An error here is not final,
	// because on v2.8 and v2.9 a driver for OpenGL cannot be made before GLFW has started.
	err := u.openSystemDriver(options)
	if err == nil && u.GraphicsLibrary() != GraphicsLibraryOpenGL {
		return nil, nil
	}
	if err := glfw.Init(); err != nil {
		return nil, err
	}
	if err := u.openSystemDriver(options); err != nil {
		return nil, err
	}
	return u.openHiddenWindow()
}

// openSystemDriver chooses a driver as the engine does for a window.
func (u *UserInterface) openSystemDriver(options *RunOptions) error {
	creator := &graphicsDriverCreatorImpl{transparent: options.ScreenTransparent, colorSpace: options.ColorSpace}
	driver, library, err := newGraphicsDriver(creator, options.GraphicsLibrary)
	if err != nil {
		return err
	}
	u.graphicsDriver = driver
	u.setGraphicsLibrary(library)
	return nil
}

// openHiddenWindow makes a window for OpenGL's context. It is never shown or drawn on, and the game cannot reach it.
func (u *UserInterface) openHiddenWindow() (*glfw.Window, error) {
	const side = 16

	if err := glfw.WindowHint(glfw.Visible, glfw.False); err != nil {
		return nil, err
	}
	if err := u.pilotHintOpenGL(); err != nil {
		return nil, err
	}
	window, err := glfw.CreateWindow(side, side, "", nil, nil)
	if err != nil {
		return nil, err
	}
	u.pilotRenderIn(window)
	return window, nil
}

// answerWindowSystem reads the hidden window's events now and then, until ctx ends. The game gets
// none of them, but a program that sends a message to every window waits for each to answer.
func (u *UserInterface) answerWindowSystem(ctx stdcontext.Context, mainThread *thread.OSThread) {
	const interval = 250 * time.Millisecond

	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		mainThread.Call(func() {
			if err := glfw.PollEvents(); err != nil {
				u.setError(err)
			}
		})
	}
}
