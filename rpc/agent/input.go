package agent

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// These carry input between the engine and the virtual devices.
type (
	// Snapshot is one tick's input.
	Snapshot = virtual.Snapshot
	// Switch is what one key or button did in a tick.
	Switch = virtual.Switch
	// Composition is a change to the text that the input method has not committed yet.
	Composition = virtual.Composition
	// Touch is a finger on the screen.
	Touch = virtual.Touch
	// Pad is a gamepad as the game is to see it.
	Pad = virtual.Pad
	// PadControl is one of a Pad's buttons or axes.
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

// KeyLabel returns what KeyName gives for a key in the layout that has been set, or else
// on the US keyboard that a headless game has. Any goroutine may call it.
func KeyLabel(key int) string { return Pinned().Layout.Label(keys.Key(key)) }

// ReadFineCursor notes that the game has asked where within a pixel the cursor
// is. Any goroutine may call it.
func ReadFineCursor() { gameproc.This().NoteFineCursor() }

// Vibrate notes a request to vibrate a virtual gamepad or, with the id -1, the
// device. Any goroutine may call it.
func Vibrate(gamepad int, d time.Duration, strong, weak float64) {
	gameproc.This().Vibrate(gamepad, d, strong, weak)
}

// Ask notes that the game has looked at a control of a device, or with -1 at all
// of them. Any goroutine may call it.
func Ask(device string, index int) { feedback.Asked.Ask(probe.Device(device), index) }

// AskHooksMissing notes that the hooks that call Ask did not fit this engine. Call it
// while packages initialise.
func AskHooksMissing() { feedback.Asked.SetUnhooked() }
