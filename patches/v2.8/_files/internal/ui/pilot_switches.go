// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"runtime"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotSwitches translates keys and mouse buttons to and from the agent's terms. This
// version has only levels, from which inpututil works out the edges.
type pilotSwitches struct {
	// last has the real devices' levels at the last tick.
	last pilotLevels
}

// pilotLevels says which keys and mouse buttons are down.
type pilotLevels struct {
	keys    [KeyMax + 1]bool
	buttons [MouseButtonMax + 1]bool
}

func pilotLevelsOf(state *InputState) pilotLevels {
	return pilotLevels{
		keys:    state.KeyPressed,
		buttons: state.MouseButtonPressed,
	}
}

func (s *pilotSwitches) read(dst *agent.Snapshot, src *InputState, u *UserInterface) {
	// GLFW's keys are sticky: the first read after a release still says down. The engine reads
	// in every frame, but under the agent only a tick does, so without a second read a release
	// would come a tick late however long ago it was. A browser has no GLFW.
	first := pilotLevelsOf(src)
	second := first
	anyDown := first != pilotLevels{}
	if anyDown && PilotDrives() && runtime.GOOS != "js" {
		second = u.pilotReadAgain(first)
	}
	for key := range dst.Keys {
		dst.Keys[key] = pilotSwitch(s.last.keys[key], first.keys[key], second.keys[key])
	}
	for button := range dst.Buttons {
		dst.Buttons[button] = pilotSwitch(s.last.buttons[button], first.buttons[button], second.buttons[button])
	}
	s.last = second
}

// pilotReadAgain reads the real devices once more. If that fails, it returns the first reading.
func (u *UserInterface) pilotReadAgain(first pilotLevels) pilotLevels {
	if err := u.updateInputState(); err != nil {
		return first
	}
	u.m.Lock()
	defer u.m.Unlock()
	return pilotLevelsOf(&u.inputState)
}

// write shows a press and a release within one tick as a press for that tick.
func (*pilotSwitches) write(dst *InputState, src *agent.Snapshot, _ *UserInterface) {
	if src.AtRest() {
		clear(dst.KeyPressed[:])
		clear(dst.MouseButtonPressed[:])
		return
	}
	for key, state := range src.Keys {
		dst.KeyPressed[key] = state&(agent.Down|agent.Pressed) != 0
	}
	for button, state := range src.Buttons {
		dst.MouseButtonPressed[button] = state&(agent.Down|agent.Pressed) != 0
	}
}

// pilotSwitch returns the state of a key or button from whether it was down at the last tick,
// and at this tick's first and second reading.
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
