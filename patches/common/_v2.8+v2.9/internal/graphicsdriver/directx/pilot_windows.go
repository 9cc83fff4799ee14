// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release

package directx

// PilotEndFrame ends a frame that is not presented. It is called after End. The driver for
// DirectX 11 keeps nothing for a frame, and so needs no such method.
func (g *graphics12) PilotEndFrame() error {
	// The next frame writes over this one's constant buffers, which the GPU may still be reading.
	if err := g.waitForCommandQueue(); err != nil {
		return err
	}
	const releaseBuffers = false
	g.resetVerticesAndIndices(g.frameIndex, releaseBuffers)
	g.releaseResources(g.frameIndex)
	// Begin empties the command allocators only if it takes the frame for a new one.
	g.prevBeginFrameIndex = -1
	return nil
}
