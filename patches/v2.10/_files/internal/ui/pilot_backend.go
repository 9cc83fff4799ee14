// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"io/fs"
	"sync"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/file"
	"github.com/hajimehoshi/ebiten/v2/internal/glfw"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver/opengl"
)

var (
	theHeadlessMonitor  = &Monitor{virtual: headlessMonitor{}}
	headlessMonitorOnce sync.Once
)

type headlessMonitor struct{}

func (headlessMonitor) deviceScaleFactor() float64 {
	return 1
}

func (headlessMonitor) outsideSize() (width, height float64) {
	return headlessMonitorWidth, headlessMonitorHeight
}

// pilotInitHeadless takes the place of initializing GLFW for a headless game, and reports whether it did.
func (u *UserInterface) pilotInitHeadless() bool {
	if !pilotHeadless {
		return false
	}
	headlessMonitorOnce.Do(func() {
		u.setInitMonitor(theHeadlessMonitor)
		theMonitors.monitors = []*Monitor{theHeadlessMonitor}
		theMonitors.updateCalled.Store(true)
	})
	return true
}

// pilotHintOpenGL asks GLFW for the kind of context that the driver needs.
func (u *UserInterface) pilotHintOpenGL() error {
	backend := glfwBackend{UserInterface: u}
	return backend.setOpenGLWindowHints()
}

// pilotRenderIn has the driver use a window's context.
func (u *UserInterface) pilotRenderIn(window *glfw.Window) {
	if driver, ok := u.graphicsDriver.(*opengl.Graphics); ok {
		driver.SetPresenter(window)
	}
}

func (u *UserInterface) startHeadless(game Game, options *RunOptions) {
	u.context = pilotNewContext(game, options)
	u.setRunningBackend(&headlessBackend{
		u:      u,
		window: storedWindow{settings: &u.desktopWindow},
	})
}

func (u *UserInterface) stopHeadless() {
	u.setRunningBackend(nil)
}

// headlessBackend is a focused window that nobody touches. It only remembers what the game
// sets, in the place where the engine keeps the settings made before RunGame.
type headlessBackend struct {
	u      *UserInterface
	window storedWindow
	input  InputState
}

func (b *headlessBackend) run(game Game, options *RunOptions) error {
	return b.u.runHeadless(game, options)
}

func (b *headlessBackend) readInputState(dst *InputState)       { b.input.copyAndReset(dst) }
func (*headlessBackend) updateInputStateForFrame(float64) error { return nil }
func (*headlessBackend) updateIconIfNeeded() error              { return nil }
func (*headlessBackend) IsFocused() bool                        { return true }
func (b *headlessBackend) IsFullscreen() bool                   { return b.u.isInitFullscreen() }
func (b *headlessBackend) SetFullscreen(fullscreen bool)        { b.u.setInitFullscreen(fullscreen) }
func (*headlessBackend) applyFPSMode()                          {}
func (*headlessBackend) ScheduleFrame()                         {}
func (b *headlessBackend) CursorMode() CursorMode               { return b.u.getInitCursorMode() }
func (b *headlessBackend) SetCursorMode(mode CursorMode)        { b.u.setInitCursorMode(mode) }
func (*headlessBackend) applyCursorShape()                      {}
func (b *headlessBackend) Window() backendWindow                { return &b.window }
func (*headlessBackend) Monitor() *Monitor                      { return theHeadlessMonitor }
func (b *headlessBackend) RunOnMainThread(f func())             { b.u.mainThread.Call(f) }
func (*headlessBackend) KeyName(key Key) string                 { return agent.KeyLabel(int(key)) }

// storedWindow is the window of a headlessBackend. A headlessWindow has the methods that it leaves out.
type storedWindow struct {
	nullWindow
	settings *desktopWindow
}

func (w *storedWindow) IsDecorated() bool           { return w.settings.isInitWindowDecorated() }
func (w *storedWindow) SetDecorated(on bool)        { w.settings.setInitWindowDecorated(on) }
func (w *storedWindow) IsVisible() bool             { return w.settings.isInitWindowVisible() }
func (w *storedWindow) SetVisible(on bool)          { w.settings.setInitWindowVisible(on) }
func (w *storedWindow) IsFloating() bool            { return w.settings.isInitWindowFloating() }
func (w *storedWindow) SetFloating(on bool)         { w.settings.setInitWindowFloating(on) }
func (w *storedWindow) Maximize()                   { w.settings.setInitWindowMaximized(true) }
func (w *storedWindow) IsMousePassthrough() bool    { return w.settings.isInitWindowMousePassthrough() }
func (w *storedWindow) SetMousePassthrough(on bool) { w.settings.setInitWindowMousePassthrough(on) }
func (w *storedWindow) SetPosition(x, y int)        { w.settings.setInitWindowPositionInDIP(x, y) }
func (w *storedWindow) SetSize(width, height int)   { w.settings.setInitWindowSizeInDIP(width, height) }

func (w *storedWindow) Size() (int, int) {
	width, height := w.settings.getInitWindowSizeInDIP()
	return w.settings.adjustWindowSizeBasedOnSizeLimitsInDIP(width, height)
}

// pilotSettings returns where the engine keeps the window settings that are made before RunGame.
func (u *UserInterface) pilotSettings() *desktopWindow {
	return &u.desktopWindow
}

// pilotFiles returns paths as the engine gives dropped files to the game.
func (u *UserInterface) pilotFiles(paths []string) fs.FS {
	files, err := file.NewVirtualFS(paths)
	if err != nil {
		u.setError(err)
		return nil
	}
	return files
}
