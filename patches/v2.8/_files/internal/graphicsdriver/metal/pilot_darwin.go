// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && !ios

package metal

// PilotEndFrame ends a frame that is not presented. It is called after End.
func (g *Graphics) PilotEndFrame() error {
	// The driver itself looks for finished buffers only when it gets a drawable for the screen.
	g.gcBuffers()
	return nil
}
