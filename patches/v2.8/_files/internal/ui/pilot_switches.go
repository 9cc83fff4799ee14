// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"github.com/ebipilot/ebipilot/inputmode"
)

// pilotSwitches translates keys and buttons to and from the agent's terms. This
// version has only levels, from which inpututil works out the edges.
type pilotSwitches struct{}

func (pilotSwitches) read(dst *inputmode.Snapshot, src *InputState, _ *UserInterface) {
	for k := range dst.Keys {
		dst.Keys[k] = pilotLevel(src.KeyPressed[k])
	}
	for b := range dst.Buttons {
		dst.Buttons[b] = pilotLevel(src.MouseButtonPressed[b])
	}
}

// write shows a press and a release within one tick as a press for that tick.
func (pilotSwitches) write(dst *InputState, src *inputmode.Snapshot, _ *UserInterface) {
	for k, s := range src.Keys {
		dst.KeyPressed[k] = s&(inputmode.Down|inputmode.Pressed) != 0
	}
	for b, s := range src.Buttons {
		dst.MouseButtonPressed[b] = s&(inputmode.Down|inputmode.Pressed) != 0
	}
}

func pilotLevel(down bool) inputmode.Switch {
	if down {
		return inputmode.Down
	}
	return 0
}
