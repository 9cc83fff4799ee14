// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

// pilotRun runs a game with the agent.
func pilotRun(g *gameForUI, options *ui.RunOptions) error {
	return ui.Get().RunPiloted(&pilotGame{gameForUI: g}, options)
}

// pilotRate returns what ActualFPS and ActualTPS report. When the agent paces
// the game, both are the rate of game time, however fast ticks really run.
func pilotRate(measured float64) float64 {
	if !ui.PilotDrives() {
		return measured
	}
	if TPS() == SyncWithFPS {
		return DefaultTPS
	}
	return float64(TPS())
}

// pilotScale returns what DeviceScaleFactor reports: the scale that a replay has set, if any.
func pilotScale(actual float64) float64 {
	if scale := agent.Pinned().Scale; scale > 0 {
		return scale
	}
	return actual
}

// pilotMonitorSize returns the size that a monitor reports: the one that a replay has set, if any.
func pilotMonitorSize(width, height int) (int, int) {
	if pinned := agent.Pinned(); pinned.MonitorWidth > 0 {
		return pinned.MonitorWidth, pinned.MonitorHeight
	}
	return width, height
}

// pilotKeyLabel returns what KeyName reports: the key's name in the layout that has been set, if any.
// A key without an actual name is not printable, or the game is not running, so it has none in any layout.
func pilotKeyLabel(key Key, actual string) string {
	actual = ui.PilotKeyName(ui.Key(key), actual)
	if actual == "" || agent.Pinned().Layout == "" {
		return actual
	}
	return agent.KeyLabel(int(key))
}

// pilotVibrate notes a vibration of the device itself.
func pilotVibrate(options *VibrateOptions) {
	const noGamepad = -1
	agent.Vibrate(noGamepad, options.Duration, options.Magnitude, 0)
}
