package agent

import (
	"io/fs"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
)

// The functions in this file are for a game in a browser. Any goroutine may call them.

// ResizePage returns once the page has a size, or the nearest that the browser allows.
func ResizePage(width, height int) error { return gameproc.This().Page.Resize(width, height) }

// PageHasSize reports whether the launch has chosen the page's size, so that the game's window size does not count.
func PageHasSize() bool { return gameproc.This().PageHasSize() }

// DroppedFiles returns the owner's files at some paths, as a game is given dropped files.
func DroppedFiles(paths []string) fs.FS { return gameproc.This().Files.Dropped(paths) }

// AwaitPaint returns once the browser has laid the page out again.
func AwaitPaint() { gameproc.This().Page.AwaitPaint() }
