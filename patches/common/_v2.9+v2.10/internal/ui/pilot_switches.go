// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotSwitches translates keys and buttons to and from the agent's terms. It
// keeps the times of the edges that the game has been shown.
type pilotSwitches struct {
	shown InputState
}

type pilotEdges struct {
	pressed  InputTime
	released InputTime
}

func (*pilotSwitches) read(dst *agent.Snapshot, src *InputState, u *UserInterface) {
	tick := u.Tick()
	for k := range dst.Keys {
		dst.Keys[k] = pilotEdges{src.KeyPressedTimes[k], src.KeyReleasedTimes[k]}.at(tick)
	}
	for b := range dst.Buttons {
		dst.Buttons[b] = pilotEdges{src.MouseButtonPressedTimes[b], src.MouseButtonReleasedTimes[b]}.at(tick)
	}
}

func (s *pilotSwitches) write(dst *InputState, src *agent.Snapshot, u *UserInterface) {
	if shown, tick := &s.shown, u.Tick(); !src.AtRest() {
		for k, state := range &src.Keys {
			pilotStamp(&shown.KeyPressedTimes[k], &shown.KeyReleasedTimes[k], state, tick)
		}
		for b, state := range &src.Buttons {
			pilotStamp(&shown.MouseButtonPressedTimes[b], &shown.MouseButtonReleasedTimes[b], state, tick)
		}
	} else if pilotIsBare {
		return // Nothing has written over the last tick's.
	}
	dst.KeyPressedTimes, dst.KeyReleasedTimes = s.shown.KeyPressedTimes, s.shown.KeyReleasedTimes
	dst.MouseButtonPressedTimes, dst.MouseButtonReleasedTimes = s.shown.MouseButtonPressedTimes, s.shown.MouseButtonReleasedTimes
}

func (e pilotEdges) at(tick int64) (s agent.Switch) {
	if e.released < e.pressed {
		s |= agent.Down
	}
	if inputStateJustPressed(e.pressed, tick) {
		s |= agent.Pressed
	}
	if inputStateJustReleased(e.released, tick) {
		s |= agent.Released
	}
	return s
}

// pilotStamp stamps a tick's edges, in the order that leaves the switch as it ends.
func pilotStamp(pressed, released *InputTime, s agent.Switch, tick int64) {
	start := NewInputTimeFromTick(tick)
	if s&agent.Pressed != 0 {
		*pressed = start + 2
	}
	if s&agent.Released != 0 {
		*released = start + 3
		if s&agent.Down != 0 {
			*released = start + 1
		}
	}
}

func (u *UserInterface) pilotSetTick(tick int64) {
	u.tick.Store(tick)
}
