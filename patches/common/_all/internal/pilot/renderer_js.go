// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && ebipilot_js

package pilot

import (
	"syscall/js"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// theRenderer is the name that UseCanvas found.
var theRenderer string

// UseCanvas is called once the driver has made its context for a canvas.
func UseCanvas(canvas js.Value) {
	// A canvas has one context, and returns that again.
	gl := canvas.Call("getContext", "webgl2")
	agent.WatchContext(gl)
	parameter := gl.Get("RENDERER")
	if info := gl.Call("getExtension", "WEBGL_debug_renderer_info"); info.Truthy() {
		parameter = info.Get("UNMASKED_RENDERER_WEBGL")
	}
	theRenderer = gl.Call("getParameter", parameter).String()
}

// NoteRenderer does nothing, as UseCanvas has the name.
func NoteRenderer() {
}

// Renderer returns the name that UseCanvas found, or "".
func Renderer() string {
	return theRenderer
}
