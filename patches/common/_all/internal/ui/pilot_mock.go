// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/hook"
)

// PilotNewDurations makes a new set of inpututil's counters for a mock, and returns the function
// that puts them in use. It is nil in the versions where inpututil keeps no counters for keys
// and mouse buttons.
var PilotNewDurations func() (use func())

// pilotMock is the input and the tick count of a game that a test updates itself. Each mock has
// its own, and swaps them into the engine when it is entered.
type pilotMock struct {
	updateInputState func(func(*InputState))
	useDurations     func()

	state    InputState
	switches pilotSwitches
	tick     int64
}

// NewPilotMock returns a mock. updateInputState gives access to the state that package ebiten reads.
func NewPilotMock(updateInputState func(func(*InputState))) agent.MockEngine {
	m := &pilotMock{updateInputState: updateInputState}
	if PilotNewDurations != nil {
		m.useDurations = PilotNewDurations()
	}
	return m
}

// Enter makes the engine's functions answer with this mock's input and tick count.
func (m *pilotMock) Enter() {
	Get().pilotSetTick(m.tick)
	m.updateInputState(func(state *InputState) {
		*state = m.state
	})
	if m.useDurations != nil {
		m.useDurations()
	}
}

// Tick calls update with some input, as the engine would call the game's Update.
func (m *pilotMock) Tick(input *agent.Snapshot, update func() error) (ended bool, err error) {
	// The tick is set before Enter does so, as the input's edges are stamped with it.
	Get().pilotSetTick(m.tick)
	m.switches.writeKeyboardAndMouse(&m.state, input, Get())
	m.Enter()
	m.tick++

	err = pilotUpdateAfterHooks(update)
	if errors.Is(err, RegularTermination) {
		return true, nil
	}
	return false, err
}

func pilotUpdateAfterHooks(update func() error) error {
	if err := hook.RunBeforeUpdateHooks(); err != nil {
		return err
	}
	return update()
}
