// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && ebipilot_js

package ui

import (
	"image"
	"io/fs"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/file"
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
	"github.com/hajimehoshi/ebiten/v2/internal/thread"
)

// This file has what a game in a browser does in another way than a native one. pilot_desktop.go has the other way.

// pilotWantedSize is what the game last gave SetWindowSize, or zero.
var pilotWantedSize image.Point

// pageWindow is the engine's window in a browser, which does nothing, except that it notes the size that is asked for.
type pageWindow struct {
	Window
}

func pilotWindow(actual Window) Window {
	return pageWindow{Window: actual}
}

func (pageWindow) SetSize(width, height int) {
	pilotWantedSize = image.Pt(width, height)
}

// run runs the game until it ends. The engine's own loop would wait for the display between frames.
func (p *piloted) run(options *RunOptions) error {
	u := p.ui
	// A page that is as large as the native window lets one script play both builds.
	if pilotWantedSize != (image.Point{}) && !agent.PageHasSize() {
		p.setWindowSize(pilotWantedSize.X, pilotWantedSize.Y)
	}
	u.mainThread = thread.NewNoopThread()
	u.context = pilotNewContext(p, options)
	u.setRunning(true)
	defer u.setRunning(false)
	if err := u.initOnMainThread(options); err != nil {
		return err
	}
	u.updateScreenSize()
	pilot.UseCanvas(canvas)

	frame := func() error { return u.updateImpl(false) }
	if pilotHeadless {
		frame = u.headlessFrame
	}
	for {
		if err := u.error(); err != nil {
			return err
		}
		if err := frame(); err != nil {
			return err
		}
	}
}

// headlessFrame is updateImpl for a game with no real devices to read, and no canvas to show.
func (u *UserInterface) headlessFrame() error {
	width, height := u.outsideSize()
	if u.IsFullscreen() {
		screenWidth, screenHeight := theMonitor.Size()
		width = float64(screenWidth)
		height = float64(screenHeight)
	}
	scale := theMonitor.DeviceScaleFactor()
	handled, err := pilotFrame(pilotView{
		outsideWidth:      width,
		outsideHeight:     height,
		deviceScaleFactor: scale,
		screenWidth:       int(width * scale),
		screenHeight:      int(height * scale),
	})
	if !handled {
		// The page's body has had no size so far, as in a frame that is hidden.
		agent.AwaitPaint()
	}
	return err
}

// resize is that of agent.Engine.
func (p *piloted) resize(width, height int) {
	p.ui.SetFullscreen(false)
	p.setWindowSize(width, height)
}

func (p *piloted) setWindowSize(width, height int) {
	if err := agent.ResizePage(width, height); err != nil {
		p.ui.setError(err)
	}
}

// PilotKeyName returns what KeyName gives for a key, if no layout has been set. A headless game has the same
// keyboard on every machine.
func PilotKeyName(key Key, actual string) string {
	if pilotHeadless && Get().running.Load() {
		return agent.KeyLabel(int(key))
	}
	return actual
}

// pilotFiles returns paths as the engine gives dropped files to the game.
func (u *UserInterface) pilotFiles(paths []string) fs.FS {
	return agent.DroppedFiles(paths)
}

// pilotPathsOf returns nil, as a browser does not tell the paths of the files that have been dropped.
func pilotPathsOf(fs.FS) []string {
	return nil
}

// pilotIsRealDrop reports whether a person has dropped these files. The game gets them, though no journal can.
func pilotIsRealDrop(dropped fs.FS) bool {
	_, isReal := dropped.(*file.FileEntryFS)
	return isReal
}
