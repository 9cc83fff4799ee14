// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/file"
	"github.com/hajimehoshi/ebiten/v2/internal/gamepad"
)

func (p *piloted) UpdateInputState(read func(*InputState)) {
	if pilotIsBare {
		p.PilotGame.UpdateInputState(theBareInputMerger)
		return
	}
	p.PilotGame.UpdateInputState(read)
	// This is outside the callback, which holds a lock that the window's thread may want.
	p.input.Focus = agent.FocusReal
	if p.agent.Drives() {
		if p.input.Focus = agent.Blurred; pilotHeadless || p.ui.IsFocused() {
			p.input.Focus = agent.Focused
		}
	}
	p.PilotGame.UpdateInputState(theInputMerger)
}

// theInputMerger is a variable so that passing it on allocates nothing.
var theInputMerger = func(state *InputState) {
	p := thePilot.Load()
	p.readInput(&p.input, state)
	p.agent.Input(&p.input)
	p.writeInput(state, &p.input)
}

// theBareInputMerger is for a game with no real devices to read. state is as the last tick left it.
var theBareInputMerger = func(state *InputState) {
	p := thePilot.Load()
	s := &p.input
	*s = agent.Snapshot{Chars: s.Chars[:0], Touches: s.Touches, Pads: s.Pads[:0], NumLock: true, Focus: agent.Focused}
	state.Touches, state.WindowBeingClosed = state.Touches[:0], false
	p.agent.Input(s)
	p.writeInput(state, s)
}

func (p *piloted) readInput(s *agent.Snapshot, state *InputState) {
	s.CursorX, s.CursorY = state.CursorX, state.CursorY
	s.WheelX, s.WheelY = state.WheelX, state.WheelY
	s.Chars = append(s.Chars[:0], state.Runes...)
	s.CapsLock, s.NumLock = pilotLockKeys(state)
	s.RealPads, s.Pads = gamepad.AppendRealIDs(s.RealPads[:0]), s.Pads[:0]
	if p.agent.Records() {
		for _, id := range s.RealPads {
			s.Pads = gamepad.AppendRealPad(s.Pads, id)
		}
	}
	// If the game does not handle the close button, the engine is about to end it. That is no input to repeat.
	s.Dropped, s.Closing, s.HideReal = nil, state.WindowBeingClosed && p.ui.Window().IsClosingHandled(), false
	if files, ok := state.DroppedFiles.(*file.VirtualFS); ok && files != nil {
		s.Dropped = files.PilotPaths()
	}
	p.switches.read(s, state, p.ui)
}

// writeDesk writes the keyboard and the mouse.
func (s *pilotSwitches) writeDesk(dst *InputState, src *agent.Snapshot, u *UserInterface) {
	s.write(dst, src, u)
	pilotSetLockKeys(dst, src.CapsLock, src.NumLock)
	dst.CursorX, dst.CursorY = src.CursorX, src.CursorY
	dst.WheelX, dst.WheelY = src.WheelX, src.WheelY
	dst.Runes = append(dst.Runes[:0], src.Chars...)
}

func (p *piloted) writeInput(state *InputState, s *agent.Snapshot) {
	p.switches.writeDesk(state, s, p.ui)
	if s.HideReal {
		state.Touches = state.Touches[:0]
	}
	for _, t := range s.Touches {
		state.Touches = append(state.Touches, pilotTouch(t))
	}
	if state.DroppedFiles = nil; s.Dropped != nil {
		state.DroppedFiles = p.ui.pilotFiles(s.Dropped)
	}
	state.WindowBeingClosed = state.WindowBeingClosed || s.Closing
	p.focus.Store(uint32(s.Focus))
	gamepad.SetPilotPads(s.Pads, s.HideReal)
}

// PilotTyped returns the characters injected in this tick.
func PilotTyped() []rune {
	if p := thePilot.Load(); p != nil {
		return p.input.Typed
	}
	return nil
}

// PilotFocused returns the focus that this tick has been given, or else actual.
func PilotFocused(actual bool) bool {
	if p := thePilot.Load(); p != nil && agent.Focus(p.focus.Load()) != agent.FocusReal {
		return agent.Focus(p.focus.Load()) == agent.Focused
	}
	return actual
}
