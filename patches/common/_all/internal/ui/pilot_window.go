// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"math"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// viewForTick returns the window as the game is to find it: the real one, except for the parts
// that the agent has pinned, as a replay does.
func (p *piloted) viewForTick() pilotView {
	window := agent.View{
		Width:  p.view.outsideWidth,
		Height: p.view.outsideHeight,
		Scale:  p.view.deviceScaleFactor,
	}
	pinned := p.agent.View(p.realView(window))
	p.pin(pinned)

	wanted := pinned.Over(window)
	view := p.view
	if wanted.Width == window.Width && wanted.Height == window.Height && wanted.Scale == window.Scale {
		return view
	}
	view.outsideWidth = wanted.Width
	view.outsideHeight = wanted.Height
	view.deviceScaleFactor = wanted.Scale
	view.screenWidth = max(1, int(math.Round(wanted.Width*wanted.Scale)))
	view.screenHeight = max(1, int(math.Round(wanted.Height*wanted.Scale)))
	return view
}

// realView adds the monitor's size to a window's view. It returns an empty view if there is no real window.
func (p *piloted) realView(window agent.View) agent.View {
	if pilotHeadless {
		return agent.View{}
	}
	if monitor := p.ui.Monitor(); monitor != nil {
		window.MonitorWidth, window.MonitorHeight = monitor.Size()
	}
	return window
}

// pin notes the pinned view, and resizes the window if the pinned size has changed.
func (p *piloted) pin(pinned agent.View) {
	resized := pinned.Width != p.pinned.Width || pinned.Height != p.pinned.Height
	if pinned.Width > 0 && resized && !p.ui.IsFullscreen() {
		width := max(1, int(pinned.Width))
		height := max(1, int(pinned.Height))
		p.setWindowSize(width, height)
	}
	p.pinned = pinned
}

// The methods below are functions of agent.Engine, which describes them.

func (p *piloted) window() agent.WindowState {
	return agent.WindowState{
		Focused:        PilotFocused(p.ui.IsFocused()),
		HandlesClosing: p.ui.Window().IsClosingHandled(),
		CursorMode:     pilotCursorModeNames[p.ui.CursorMode()],
	}
}

var pilotCursorModeNames = map[CursorMode]string{
	CursorModeVisible:  "visible",
	CursorModeHidden:   "hidden",
	CursorModeCaptured: "captured",
}

func (p *piloted) describe() agent.Description {
	description := *p.description.Load()
	description.Renderer = pilot.Renderer()
	if description.Renderer == "" {
		description.Renderer = p.ui.GraphicsLibrary().String()
	}
	return description
}
