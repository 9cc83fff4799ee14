// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package textinput

import (
	"image"
	"sync"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2"
)

var theHeadlessInput headlessInput

// pilotBackend returns the system's input method, unless the game is headless and so has no window for one.
func pilotBackend(system textInputBackend) textInputBackend {
	if agent.Headless() {
		return &theHeadlessInput
	}
	return system
}

// headlessInput is an input method that only opens sessions. Their text comes from pilotDeliver.
type headlessInput struct {
	firstSession sync.Once
	// abandoned is set if the field that the waiting text was for has lost the focus.
	abandoned atomic.Bool
}

func (h *headlessInput) Start(image.Rectangle, string, string) (<-chan textInputState, func()) {
	events := &theTextInput.events
	// As on Linux with a window, the first field gets what was typed in the tick that focused it.
	h.firstSession.Do(func() {
		if typed := ebiten.AppendInputChars(nil); len(typed) > 0 {
			events.send(pilotState(string(typed), commitRegular))
		}
	})
	if h.abandoned.Swap(false) {
		events.clearQueue()
	}
	return events.start()
}

func (h *headlessInput) markIMEDiscardNeeded() {
	h.abandoned.Store(true)
}
