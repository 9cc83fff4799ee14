// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	"sync/atomic"

	"github.com/ebitengine/purego"
)

// theRenderer holds the string that NoteRenderer found.
var theRenderer atomic.Value

// NoteRenderer remembers the name of the renderer whose context is current on
// this thread.
func NoteRenderer() {
	theRenderer.Store(currentRenderer())
}

// Renderer returns the name that NoteRenderer found, or "". Any goroutine may call it.
func Renderer() string {
	name, _ := theRenderer.Load().(string)
	return name
}

func currentRenderer() string {
	const glRenderer = 0x1F01

	symbol, err := findOpenGLFunction("glGetString")
	if err != nil {
		return ""
	}
	var getString func(name uint32) string
	purego.RegisterFunc(&getString, symbol)
	return getString(glRenderer)
}
