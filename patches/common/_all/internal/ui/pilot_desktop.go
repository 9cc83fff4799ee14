// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2/internal/file"
)

// This file has what a native game does in another way than one in a browser. pilot_js.go has the other way.

// run runs the game until it ends.
func (p *piloted) run(options *RunOptions) error {
	if pilotHeadless {
		return p.ui.runHeadless(p, options)
	}
	return p.ui.Run(p, options)
}

// resize is that of agent.Engine.
func (p *piloted) resize(width, height int) {
	p.ui.SetFullscreen(false)
	// Restore does nothing before the window opens, and a window that opens maximized would not have the size.
	p.ui.pilotSettings().setInitWindowMaximized(false)
	p.ui.Window().Restore()
	p.setWindowSize(width, height)
}

func (p *piloted) setWindowSize(width, height int) {
	p.ui.Window().SetSize(width, height)
}

// PilotKeyName returns what KeyName gives for a key, if no layout has been set.
func PilotKeyName(_ Key, actual string) string {
	return actual
}

// pilotPathsOf returns the paths of the files that have been dropped, or nil.
func pilotPathsOf(dropped fs.FS) []string {
	if files, ok := dropped.(*file.VirtualFS); ok && files != nil {
		return files.PilotPaths()
	}
	return nil
}

// pilotIsRealDrop reports whether files were dropped that the agent knows nothing of, which here it always does.
func pilotIsRealDrop(fs.FS) bool {
	return false
}
