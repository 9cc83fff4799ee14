// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// theHeadlessWindow is nil unless a headless game is running.
var theHeadlessWindow atomic.Pointer[headlessWindow]

// pilotWindow returns the window of a running headless game, or else actual.
func pilotWindow(actual Window) Window {
	if w := theHeadlessWindow.Load(); w != nil {
		return w
	}
	return actual
}

// headlessWindow does what a window manager would, for a window with no frame that is alone on
// its monitor. Any goroutine may call its methods.
type headlessWindow struct {
	// Window is the engine's own, which only remembers what the game sets.
	Window

	ui        *UserInterface
	minimized atomic.Bool
}

// openHeadlessWindow puts the window where the engine would open a real one.
func (u *UserInterface) openHeadlessWindow() {
	width, height := u.Window().Size()
	x, y := u.pilotSettings().getInitWindowPositionInDIP()
	if x == invalidPos {
		x, y = InitialWindowPosition(headlessMonitorWidth, headlessMonitorHeight, width, height)
	}
	x = max(0, min(x, headlessMonitorWidth-width))
	y = max(0, min(y, headlessMonitorHeight-height))
	u.Window().SetPosition(x, y)
	theHeadlessWindow.Store(&headlessWindow{Window: u.Window(), ui: u})
}

func closeHeadlessWindow() {
	theHeadlessWindow.Store(nil)
}

// fillsMonitor differs from IsMaximized in that the resizing mode does not matter.
func (w *headlessWindow) fillsMonitor() bool {
	return w.ui.pilotSettings().isInitWindowMaximized()
}

func (w *headlessWindow) Position() (int, int) {
	if w.fillsMonitor() {
		return 0, 0
	}
	return w.ui.pilotSettings().getInitWindowPositionInDIP()
}

func (w *headlessWindow) Size() (int, int) {
	if !w.fillsMonitor() {
		return w.Window.Size()
	}
	pinned := agent.Pinned()
	switch {
	case pinned.Width > 0:
		// A replay knows how much room the real window was given.
		return max(1, int(pinned.Width)), max(1, int(pinned.Height))
	case pinned.MonitorWidth > 0:
		return pinned.MonitorWidth, pinned.MonitorHeight
	default:
		return headlessMonitorWidth, headlessMonitorHeight
	}
}

func (w *headlessWindow) SetSize(width, height int) {
	if !w.fillsMonitor() {
		w.Window.SetSize(width, height)
	}
}

func (w *headlessWindow) SetSizeLimits(minWidth, minHeight, maxWidth, maxHeight int) {
	// The limits are applied when the size is read, but a window does not spring back when they are lifted.
	w.Window.SetSize(w.Window.Size())
	w.Window.SetSizeLimits(minWidth, minHeight, maxWidth, maxHeight)
}

func (w *headlessWindow) IsMaximized() bool {
	return w.fillsMonitor() && w.ResizingMode() == WindowResizingModeEnabled
}

func (w *headlessWindow) Maximize() {
	if !w.ui.IsFullscreen() {
		w.Window.Maximize()
	}
}

func (w *headlessWindow) IsMinimized() bool {
	return w.minimized.Load()
}

func (w *headlessWindow) Minimize() {
	w.minimized.Store(true)
}

// Restore brings a minimized window back as it was, which may be maximized.
func (w *headlessWindow) Restore() {
	settings := w.ui.pilotSettings()
	// The engine does not restore a window that has a greatest size, not even a minimized one.
	if !settings.isWindowMaximizable() {
		return
	}
	if wasMinimized := w.minimized.Swap(false); !wasMinimized {
		settings.setInitWindowMaximized(false)
	}
}
