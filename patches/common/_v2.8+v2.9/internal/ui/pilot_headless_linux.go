// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && linux && !android && !nintendosdk && !playstation5

package ui

import (
	"image"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/graphicscommand"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver/opengl"
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// pilotSurfaceless is set when there is no GLFW at all. isRunning then stays false, so the
// window's functions behave as they do before RunGame: they only remember what the game sets.
var pilotSurfaceless = pilotHeadless

// pilotInitHeadless takes the place of initializing GLFW for a headless game, and reports whether it did.
func (u *UserInterface) pilotInitHeadless() bool {
	if !pilotSurfaceless {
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

func (u *UserInterface) startHeadless(game Game, _ *RunOptions, _ *pilot.Surface) error {
	driver, err := opengl.NewSurfacelessGraphics()
	if err != nil {
		return err
	}
	u.graphicsDriver = driver
	// Without vsync, a tick need not wait for the last one's rendering.
	graphicscommand.SetVsyncEnabled(false, driver)
	u.context = newContext(game)
	u.setRunning(true)
	return nil
}

func (u *UserInterface) stopHeadless() {
	u.setRunning(false)
}

// pilotKeyName returns what KeyName gives while there is no window: a name only in a running headless game.
func (u *UserInterface) pilotKeyName(key Key) string {
	if !pilotSurfaceless || !u.running.Load() {
		return ""
	}
	return agent.KeyLabel(int(key))
}
