// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/hook"
)

// PilotNewDurations returns a function that gives inpututil counters of a mock's
// own. It is nil where inpututil keeps none for keys and buttons.
var PilotNewDurations func() (use func())

// pilotMock is the input and the tick count of a game that a test updates itself.
type pilotMock struct {
	update       func(func(*InputState))
	useDurations func()

	state    InputState
	switches pilotSwitches
	tick     int64
}

// NewPilotMock returns a mock. update gives access to the state that package ebiten reads.
func NewPilotMock(update func(func(*InputState))) agent.MockEngine {
	m := &pilotMock{update: update}
	if PilotNewDurations != nil {
		m.useDurations = PilotNewDurations()
	}
	return m
}

func (m *pilotMock) Enter() {
	Get().pilotSetTick(m.tick)
	m.update(func(state *InputState) {
		*state = m.state
	})
	if m.useDurations != nil {
		m.useDurations()
	}
}

func (m *pilotMock) Tick(input *agent.Snapshot, update func() error) (ended bool, err error) {
	Get().pilotSetTick(m.tick)
	m.switches.writeDesk(&m.state, input, Get())
	m.Enter()
	m.tick++
	if err = hook.RunBeforeUpdateHooks(); err == nil {
		err = update()
	}
	if errors.Is(err, RegularTermination) {
		return true, nil
	}
	return false, err
}
