// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotSwitches translates keys and mouse buttons to and from the agent's terms. These versions
// of the engine keep the times at which each was last pressed and released.
type pilotSwitches struct {
	// shown has the times that the game has been shown.
	shown InputState
}

func (*pilotSwitches) read(dst *agent.Snapshot, src *InputState, u *UserInterface) {
	tick := u.Tick()
	for key := range dst.Keys {
		dst.Keys[key] = pilotSwitch(src.KeyPressedTimes[key], src.KeyReleasedTimes[key], tick)
	}
	for button := range dst.Buttons {
		dst.Buttons[button] = pilotSwitch(src.MouseButtonPressedTimes[button], src.MouseButtonReleasedTimes[button], tick)
	}
}

func (s *pilotSwitches) write(dst *InputState, src *agent.Snapshot, u *UserInterface) {
	atRest := src.AtRest()
	if atRest && pilotHeadless {
		// No real device has written over the times of the last tick, so they need no copying.
		return
	}
	if !atRest {
		s.stampEdges(src, u.Tick())
	}
	dst.KeyPressedTimes = s.shown.KeyPressedTimes
	dst.KeyReleasedTimes = s.shown.KeyReleasedTimes
	dst.MouseButtonPressedTimes = s.shown.MouseButtonPressedTimes
	dst.MouseButtonReleasedTimes = s.shown.MouseButtonReleasedTimes
}

// stampEdges notes the times of a tick's presses and releases.
func (s *pilotSwitches) stampEdges(src *agent.Snapshot, tick int64) {
	shown := &s.shown
	for key, state := range &src.Keys {
		pilotStamp(&shown.KeyPressedTimes[key], &shown.KeyReleasedTimes[key], state, tick)
	}
	for button, state := range &src.Buttons {
		pilotStamp(&shown.MouseButtonPressedTimes[button], &shown.MouseButtonReleasedTimes[button], state, tick)
	}
}

// pilotSwitch returns the state in a tick of a key or button that was last pressed and released at these times.
func pilotSwitch(pressed, released InputTime, tick int64) agent.Switch {
	var state agent.Switch
	if released < pressed {
		state |= agent.Down
	}
	if inputStateJustPressed(pressed, tick) {
		state |= agent.Pressed
	}
	if inputStateJustReleased(released, tick) {
		state |= agent.Released
	}
	return state
}

// pilotStamp sets the times of the edges that a key or button has in a tick. The engine takes
// the later edge for its level, so a release comes before the press if it ends the tick down.
func pilotStamp(pressed, released *InputTime, state agent.Switch, tick int64) {
	const (
		earlyRelease = 1
		press        = 2
		lateRelease  = 3
	)
	start := NewInputTimeFromTick(tick)
	if state&agent.Pressed != 0 {
		*pressed = start + press
	}
	if state&agent.Released == 0 {
		return
	}
	if state&agent.Down != 0 {
		*released = start + earlyRelease
	} else {
		*released = start + lateRelease
	}
}

func (u *UserInterface) pilotSetTick(tick int64) {
	u.tick.Store(tick)
}
