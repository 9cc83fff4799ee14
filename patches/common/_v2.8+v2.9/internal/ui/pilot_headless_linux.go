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

// pilotSurfaceless is set when there is no GLFW at all. isRunning then stays
// false, so the window's functions keep whatever the game sets where they keep
// the settings made before RunGame.
var pilotSurfaceless = pilotHeadless

// pilotInitHeadless takes the place of initializing GLFW for a headless game.
func (u *UserInterface) pilotInitHeadless() bool {
	if pilotSurfaceless {
		m := &Monitor{boundsInGLFWPixels: image.Rect(0, 0, headlessMonitorWidth, headlessMonitorHeight), contentScale: 1}
		u.setInitMonitor(m)
		theMonitors.monitors = []*Monitor{m}
		theMonitors.updateCalled.Store(true)
	}
	return pilotSurfaceless
}

func (u *UserInterface) startHeadless(game Game, _ *RunOptions, _ *pilot.Surface) error {
	driver, err := opengl.NewSurfacelessGraphics()
	if err != nil {
		return err
	}
	u.graphicsDriver = driver
	// The next tick need not wait for this one's rendering.
	graphicscommand.SetVsyncEnabled(false, driver)
	u.context = newContext(game)
	u.setRunning(true)
	return nil
}

func (u *UserInterface) stopHeadless() {
	u.setRunning(false)
}

func (u *UserInterface) pilotWindowPosition() (x, y int, ok bool) {
	if !pilotSurfaceless {
		return 0, 0, false
	}
	if x, y = u.getInitWindowPositionInDIP(); x == invalidPos {
		x, y = 0, 0
	}
	return x, y, true
}

func (u *UserInterface) pilotKeyName(key Key) string {
	if !pilotSurfaceless || !u.running.Load() {
		return ""
	}
	return agent.KeyLabel(int(key))
}
