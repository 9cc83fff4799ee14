package main

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// noLimit stands for a size limit that is not set.
const noLimit = -1

// noteWindow writes all that can be read of the window.
func (g *game) noteWindow(when string) {
	fact := func(name string, values ...any) { note(when+": "+name, values...) }
	fact("layout", g.outsideWidth, g.outsideHeight)
	fact("size", image.Pt(ebiten.WindowSize()))
	var position image.Point
	panicked := panics(func() { position = image.Pt(ebiten.WindowPosition()) })
	fact("position", position, panicked)
	minWidth, minHeight, maxWidth, maxHeight := ebiten.WindowSizeLimits()
	fact("limits", minWidth, minHeight, maxWidth, maxHeight)
	fact("resizing mode", ebiten.WindowResizingMode())
	fact("maximized", ebiten.IsWindowMaximized())
	fact("minimized", ebiten.IsWindowMinimized())
	fact("fullscreen", ebiten.IsFullscreen())
	fact("focused", ebiten.IsFocused())
	fact("decorated", ebiten.IsWindowDecorated())
	fact("floating", ebiten.IsWindowFloating())
	fact("passthrough", ebiten.IsWindowMousePassthrough())
	fact("closing", ebiten.IsWindowClosingHandled(), ebiten.IsWindowBeingClosed())
	fact("cursor", ebiten.CursorMode(), ebiten.CursorShape())
}

// change adds steps that do something to the window, and note how it ends up.
func (g *game) change(name string, f func()) {
	g.do(f)
	g.settle()
	g.do(func() { g.noteWindow(name) })
}

// toggle adds steps that turn a setting on and off.
func (g *game) toggle(name string, set func(bool)) {
	g.change(name+" on", func() { set(true) })
	g.change(name+" off", func() { set(false) })
}

func (g *game) planWindow() {
	g.noteWindow("at the start")
	ebiten.SetWindowSize(320, 240)
	ebiten.MinimizeWindow()
	g.noteWindow("before RunGame")

	g.until(ebiten.IsFocused)
	g.change("opened", func() {})
	g.planGeometry()
	g.planMaximizing()
	g.planMinimizing()
	g.planFullscreen()
	g.planAttributes()
}

func (g *game) planGeometry() {
	g.change("resized", func() { ebiten.SetWindowSize(400, 300) })
	g.change("moved", func() { ebiten.SetWindowPosition(50, 60) })
	g.do(func() { note("an empty size panics", panics(func() { ebiten.SetWindowSize(0, 0) })) })
	g.change("maximized while not resizable", ebiten.MaximizeWindow)
	g.change("resizable", func() { ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled) })
	g.change("limited", func() { ebiten.SetWindowSizeLimits(200, 150, 500, 400) })
	g.change("resized under the limits", func() { ebiten.SetWindowSize(100, 100) })
	g.change("resized over the limits", func() { ebiten.SetWindowSize(900, 900) })
	g.change("maximized while limited", ebiten.MaximizeWindow)
	g.change("unlimited", func() { ebiten.SetWindowSizeLimits(noLimit, noLimit, noLimit, noLimit) })
}

func (g *game) planMaximizing() {
	g.change("maximized", ebiten.MaximizeWindow)
	g.change("resized while maximized", func() { ebiten.SetWindowSize(640, 360) })
	g.change("restored from maximized", ebiten.RestoreWindow)
	g.do(func() { note("restoring again panics", panics(ebiten.RestoreWindow)) })
}

// planMinimizing leaves out a window that is maximized too, as the stock engine hangs in restoring that.
func (g *game) planMinimizing() {
	g.change("minimized", ebiten.MinimizeWindow)
	g.change("restored from minimized", ebiten.RestoreWindow)
}

func (g *game) planFullscreen() {
	g.change("fullscreen", func() { ebiten.SetFullscreen(true) })
	g.change("maximized in fullscreen", ebiten.MaximizeWindow)
	g.change("resized in fullscreen", func() { ebiten.SetWindowSize(360, 270) })
	g.change("moved in fullscreen", func() { ebiten.SetWindowPosition(70, 80) })
	g.change("out of fullscreen", func() { ebiten.SetFullscreen(false) })
}

func (g *game) planAttributes() {
	g.toggle("plain", func(plain bool) { ebiten.SetWindowDecorated(!plain) })
	g.toggle("floating", ebiten.SetWindowFloating)
	g.toggle("passthrough", ebiten.SetWindowMousePassthrough)
	g.toggle("closing handled", ebiten.SetWindowClosingHandled)
	g.change("dressed", func() {
		ebiten.SetWindowTitle("parity")
		ebiten.SetWindowIcon([]image.Image{image.NewRGBA(image.Rect(0, 0, 16, 16))})
		ebiten.SetCursorShape(ebiten.CursorShapeCrosshair)
		ebiten.RequestAttention()
	})
	g.change("cursor hidden", func() { ebiten.SetCursorMode(ebiten.CursorModeHidden) })
	g.change("cursor captured", func() { ebiten.SetCursorMode(ebiten.CursorModeCaptured) })
	g.change("cursor visible", func() { ebiten.SetCursorMode(ebiten.CursorModeVisible) })
}

// planMaximizedStart is a run of its own, because a window opens only once.
func (g *game) planMaximizedStart() {
	ebiten.SetWindowSize(320, 240)
	ebiten.SetWindowPosition(5000, -20)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	ebiten.MaximizeWindow()
	g.noteWindow("before RunGame")
	g.until(ebiten.IsFocused)
	g.settle()
	// WindowSize is left out, as the stock engine misses a change that comes while the window opens.
	g.do(func() { note("opened", ebiten.IsWindowMaximized(), g.outsideWidth, g.outsideHeight) })
	g.change("restored", ebiten.RestoreWindow)
}
