package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
)

// These put rendering off until someone looks.
type (
	// RenderQueue is rendering that has been put off.
	RenderQueue = renderqueue.Queue
	// RenderDevice is where a RenderQueue's work goes in the end.
	RenderDevice = renderqueue.Device
	// Texture is one of the engine's textures, in a RenderQueue.
	Texture = renderqueue.Texture
	// Shader is one of the engine's shaders, in a RenderQueue.
	Shader = renderqueue.Shader
	// Triangles is a draw for a RenderQueue.
	Triangles = renderqueue.Draw
)

// DefersRendering reports whether rendering is to go through a RenderQueue.
func DefersRendering() bool { return gameproc.This().DefersRendering() }

// NewRenderQueue returns a queue for vertices of stride floats.
func NewRenderQueue(device RenderDevice, stride int) *RenderQueue {
	return renderqueue.NewQueue(device, stride)
}
