// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package opengl

// PilotEndFrame ends a frame that is not presented. It is called after End.
func (g *Graphics) PilotEndFrame() error {
	// The last uniforms point into a buffer that the next frame overwrites.
	g.state.resetLastUniforms()
	return nil
}
