// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotSwitches translates keys and buttons to and from the agent's terms. This
// version has only levels, from which inpututil works out the edges.
type pilotSwitches struct {
	// last is the real devices' levels at the last tick.
	last pilotLevels
}

type pilotLevels struct {
	keys    [KeyMax + 1]bool
	buttons [MouseButtonMax + 1]bool
}

func (s *pilotSwitches) read(dst *agent.Snapshot, src *InputState, u *UserInterface) {
	// GLFW's keys are sticky: the first read after a release still says down. The
	// engine reads every frame, but under the agent only a tick does, so a
	// release would come a tick late however long ago it was. Read again.
	first := pilotLevels{src.KeyPressed, src.MouseButtonPressed}
	second := first
	if PilotDrives() && first != (pilotLevels{}) && u.updateInputState() == nil {
		u.m.Lock()
		second = pilotLevels{u.inputState.KeyPressed, u.inputState.MouseButtonPressed}
		u.m.Unlock()
	}
	for k := range dst.Keys {
		dst.Keys[k] = pilotSwitch(s.last.keys[k], first.keys[k], second.keys[k])
	}
	for b := range dst.Buttons {
		dst.Buttons[b] = pilotSwitch(s.last.buttons[b], first.buttons[b], second.buttons[b])
	}
	s.last = second
}

// write shows a press and a release within one tick as a press for that tick.
func (*pilotSwitches) write(dst *InputState, src *agent.Snapshot, _ *UserInterface) {
	if src.AtRest() {
		clear(dst.KeyPressed[:])
		clear(dst.MouseButtonPressed[:])
		return
	}
	for k, s := range src.Keys {
		dst.KeyPressed[k] = s&(agent.Down|agent.Pressed) != 0
	}
	for b, s := range src.Buttons {
		dst.MouseButtonPressed[b] = s&(agent.Down|agent.Pressed) != 0
	}
}

func pilotSwitch(last, first, second bool) agent.Switch {
	switch {
	case second:
		return agent.Down
	case first && !last:
		return agent.Pressed | agent.Released
	}
	return 0
}

func (u *UserInterface) pilotSetTick(tick int64) {
	u.tick.Store(uint64(tick))
}
