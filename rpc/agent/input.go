package agent

import "github.com/ebipilot/ebipilot/internal/protocol/virtual"

// These carry input between the engine and the virtual devices.
type (
	// Snapshot is one tick's input.
	Snapshot = virtual.Snapshot
	// Switch is what one key or button did in a tick.
	Switch = virtual.Switch
	// Touch is a finger on the screen.
	Touch = virtual.Touch
	// Pad is a gamepad as the game is to see it.
	Pad = virtual.Pad
	// PadControl is one of its buttons or axes.
	PadControl = virtual.PadControl
	// Focus says whether the window is to seem focused.
	Focus = virtual.Focus
	// View is what a game is told of its window and its monitor.
	View = virtual.View
)

// The bits of a Switch, and the kinds of Focus.
const (
	Down     = virtual.Down
	Pressed  = virtual.Pressed
	Released = virtual.Released

	FocusReal = virtual.FocusReal
	Focused   = virtual.Focused
	Blurred   = virtual.Blurred
)
