// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && !ios

package metal

// PilotEndFrame ends a frame that is not presented. It is called after End.
func (g *Graphics) PilotEndFrame() error {
	// A frame's command buffers are released together with its vertex buffers. A frame that has
	// only written pixels has none of those, so it goes on until it has some.
	if len(g.buffers[g.frame]) > 0 {
		g.frame++
	}
	// The driver itself looks for finished buffers only when it gets a drawable for the screen.
	g.gcBuffers()
	return nil
}
