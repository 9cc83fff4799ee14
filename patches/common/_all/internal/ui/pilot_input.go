// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/gamepad"
)

// UpdateInputState lets the engine read the real devices, and then merges the virtual ones in.
// The engine calls it on the game loop's goroutine before each Update.
func (p *piloted) UpdateInputState(readRealDevices func(*InputState)) {
	if pilotHeadless {
		p.PilotGame.UpdateInputState(pilotReplaceInput)
		return
	}
	p.PilotGame.UpdateInputState(readRealDevices)
	// The focus is read between the callbacks, which hold a lock that the window's thread may want.
	p.input.Focus = p.readFocus()
	p.PilotGame.UpdateInputState(pilotMergeInput)
}

func (p *piloted) readFocus() agent.Focus {
	if !p.agent.Drives() {
		return agent.FocusReal
	}
	if p.ui.IsFocused() {
		return agent.Focused
	}
	return agent.Blurred
}

// pilotMergeInput merges the virtual devices into the state of the real ones. It is not a
// method, because passing a method on would allocate in every tick.
func pilotMergeInput(state *InputState) {
	p := thePilot.Load()
	p.readInput(&p.input, state)
	p.agent.Input(&p.input)
	p.writeInput(state, &p.input)
}

// pilotReplaceInput is pilotMergeInput for a game with no real devices to read. It finds state
// as the last tick left it.
func pilotReplaceInput(state *InputState) {
	p := thePilot.Load()
	input := &p.input
	*input = agent.Snapshot{
		Chars:   input.Chars[:0],
		Touches: input.Touches,
		Pads:    input.Pads[:0],
		NumLock: true,
		Focus:   agent.Focused,
	}
	state.Touches = state.Touches[:0]
	state.WindowBeingClosed = false
	p.agent.Input(input)
	p.writeInput(state, input)
}

// readInput translates the real devices' state into the agent's terms.
func (p *piloted) readInput(dst *agent.Snapshot, src *InputState) {
	dst.CursorX, dst.CursorY = src.CursorX, src.CursorY
	dst.WheelX, dst.WheelY = src.WheelX, src.WheelY
	dst.Chars = append(dst.Chars[:0], src.Runes...)
	dst.CapsLock, dst.NumLock = pilotLockKeys(src)
	dst.HideReal = false

	dst.RealPads = gamepad.AppendRealIDs(dst.RealPads[:0])
	dst.Pads = dst.Pads[:0]
	if p.agent.Records() {
		for _, id := range dst.RealPads {
			dst.Pads = gamepad.AppendRealPad(dst.Pads, id)
		}
	}

	// If the game does not handle the close button, the engine is about to end it. That is no input to repeat.
	dst.Closing = src.WindowBeingClosed && p.ui.Window().IsClosingHandled()

	dst.Dropped = pilotPathsOf(src.DroppedFiles)
	p.switches.read(dst, src, p.ui)
}

// writeInput shows the game a tick's input.
func (p *piloted) writeInput(dst *InputState, src *agent.Snapshot) {
	p.switches.writeKeyboardAndMouse(dst, src, p.ui)
	if src.HideReal {
		dst.Touches = dst.Touches[:0]
	}
	for _, touch := range src.Touches {
		dst.Touches = append(dst.Touches, pilotTouch(touch))
	}
	if src.HideReal || !pilotIsRealDrop(dst.DroppedFiles) {
		dst.DroppedFiles = nil
	}
	if src.Dropped != nil {
		dst.DroppedFiles = p.ui.pilotFiles(src.Dropped)
	}
	if src.Closing {
		dst.WindowBeingClosed = true
	}
	p.focus.Store(uint32(src.Focus))
	gamepad.SetPilotPads(src.Pads, src.HideReal)
}

// writeKeyboardAndMouse writes the part of a tick's input that a mock has too.
func (s *pilotSwitches) writeKeyboardAndMouse(dst *InputState, src *agent.Snapshot, u *UserInterface) {
	s.write(dst, src, u)
	pilotSetLockKeys(dst, src.CapsLock, src.NumLock)
	dst.CursorX, dst.CursorY = src.CursorX, src.CursorY
	dst.WheelX, dst.WheelY = src.WheelX, src.WheelY
	dst.Runes = append(dst.Runes[:0], src.Chars...)
}

// PilotTyped returns the characters injected in this tick. Only the game loop's goroutine may call it.
func PilotTyped() []rune {
	p := thePilot.Load()
	if p == nil {
		return nil
	}
	return p.input.Typed
}

// PilotComposition returns what the virtual input method reports in this tick, or nil. Only the game loop's
// goroutine may call it.
func PilotComposition() *agent.Composition {
	p := thePilot.Load()
	if p == nil {
		return nil
	}
	return p.input.Composition
}

// PilotFocused returns the focus that this tick has been given, or else actual. Any goroutine may call it.
func PilotFocused(actual bool) bool {
	p := thePilot.Load()
	if p == nil {
		return actual
	}
	focus := agent.Focus(p.focus.Load())
	if focus == agent.FocusReal {
		return actual
	}
	return focus == agent.Focused
}
