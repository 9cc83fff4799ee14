package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/clipboard"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
)

// ClipboardFormat is a kind of content that the clipboard can hold.
type ClipboardFormat = clipboard.Format

// The formats of the clipboard's content.
const (
	ClipboardText  = clipboard.Text
	ClipboardImage = clipboard.Image
)

// Clipboard returns the virtual clipboard. Any goroutine may call it, also before the engine has initialised.
func Clipboard() *clipboard.Board { return &gameproc.This().Clipboard }
