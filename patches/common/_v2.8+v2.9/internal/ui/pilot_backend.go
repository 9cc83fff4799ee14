// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"
	"io/fs"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/file"
	"github.com/hajimehoshi/ebiten/v2/internal/glfw"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver/opengl"
)

// In a headless game of these versions isRunning stays false, so the window's functions behave
// as they do before RunGame: they only remember what the game sets.

// pilotInitHeadless takes the place of initializing GLFW for a headless game, and reports whether it did.
func (u *UserInterface) pilotInitHeadless() bool {
	if !pilotHeadless {
		return false
	}
	monitor := &Monitor{
		boundsInGLFWPixels: image.Rect(0, 0, headlessMonitorWidth, headlessMonitorHeight),
		contentScale:       1,
	}
	u.setInitMonitor(monitor)
	theMonitors.monitors = []*Monitor{monitor}
	theMonitors.updateCalled.Store(true)
	return true
}

// pilotHintOpenGL does nothing, as the driver has asked GLFW for its kind of context.
func (u *UserInterface) pilotHintOpenGL() error {
	return nil
}

// pilotRenderIn has the driver use a window's context.
func (u *UserInterface) pilotRenderIn(window *glfw.Window) {
	if driver, ok := u.graphicsDriver.(*opengl.Graphics); ok {
		driver.SetGLFWWindow(window)
	}
}

func (u *UserInterface) startHeadless(game Game, options *RunOptions) {
	// Without vsync, a tick need not wait for the last one's rendering.
	graphicscommand.SetVsyncEnabled(false, u.graphicsDriver)
	u.context = pilotNewContext(game, options)
	u.setRunning(true)
}

func (u *UserInterface) stopHeadless() {
	u.setRunning(false)
}

// pilotKeyName returns what KeyName gives while there is no window: a name only in a running headless game.
func (u *UserInterface) pilotKeyName(key Key) string {
	if !pilotHeadless || !u.running.Load() {
		return ""
	}
	return agent.KeyLabel(int(key))
}

// pilotSettings returns where the engine keeps the window settings that are made before RunGame.
func (u *UserInterface) pilotSettings() *UserInterface {
	return u
}

// pilotFiles returns paths as the engine gives dropped files to the game.
func (u *UserInterface) pilotFiles(paths []string) fs.FS {
	return file.NewVirtualFS(paths)
}
