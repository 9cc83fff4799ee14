package agent

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
)

// RenderQueue is rendering that has been put off.
type RenderQueue = renderqueue.Queue

// RenderDevice is where a RenderQueue's work goes in the end.
type RenderDevice = renderqueue.Device

// Texture is one of the engine's, in a RenderQueue.
type Texture = renderqueue.Texture

// Shader is one of the engine's, in a RenderQueue.
type Shader = renderqueue.Shader

// Triangles is a draw for a RenderQueue.
type Triangles = renderqueue.Draw

// DefersRendering reports whether rendering is to go through a RenderQueue.
func DefersRendering() bool { return thisProcess().launched() && !thisProcess().config.RenderAll }

// NewRenderQueue returns a queue for vertices of stride floats.
func NewRenderQueue(device RenderDevice, stride int) *RenderQueue {
	return renderqueue.NewQueue(device, stride)
}

// SkipsDraw reports whether the tick under way is to end without a Draw. If so,
// it has ended.
func (a *Agent) SkipsDraw() (bool, error) {
	if !a.config.SkipDraw || !a.drawn || a.late {
		return false, nil
	}
	if a.rolling.due(a.tick.Load()) || slices.ContainsFunc(a.active, (*task).looking) || slices.ContainsFunc(a.gestures, func(g *gesture) bool { return g.looks }) {
		a.stale = false
		return false, nil
	}
	a.stale = true
	return true, a.endTick()
}

// drawIfStale makes up for a Draw that was skipped, as someone is about to look.
func (a *Agent) drawIfStale() error {
	if !a.stale || a.crash.Load() != nil {
		return nil
	}
	a.stale, a.late = false, true
	defer func() { a.late = false }()
	defer a.freezeOnPanic()
	return a.engine.Draw()
}
