package explore

import (
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// inputKind is a way to give input.
type inputKind string

// These values are stored in corpus.json.
const (
	keyKind   inputKind = "key"
	clickKind inputKind = "click"
	moveKind  inputKind = "move"
	dragKind  inputKind = "drag"
	wheelKind inputKind = "wheel"
	tapKind   inputKind = "tap"
	swipeKind inputKind = "swipe"
	typeKind  inputKind = "type"
	padKind   inputKind = "pad"
	axisKind  inputKind = "axis"
)

func (k inputKind) usesFinger() bool { return k == tapKind || k == swipeKind }

func (k inputKind) usesCursor() bool { return k == clickKind || k == moveKind || k == dragKind }

// control is something that a player can use, such as one key, the left click or the wheel.
type control struct {
	Kind inputKind `json:"kind"`
	// Name says which key, button or axis. It is empty for the kinds that have only one.
	Name string `json:"name,omitempty"`
}

func key(name string) control       { return control{Kind: keyKind, Name: name} }
func click(button string) control   { return control{Kind: clickKind, Name: button} }
func padButton(name string) control { return control{Kind: padKind, Name: name} }
func padAxis(name string) control   { return control{Kind: axisKind, Name: name} }

func keyControl(k keys.Key) control { return key(strings.TrimPrefix(k.String(), "Key")) }

// leftDrag is the only drag that is generated.
var leftDrag = control{Kind: dragKind, Name: "left"}

// mouseButtons has the names of the engine's mouse buttons, in its order.
var mouseButtons = [keys.ButtonCount]string{"left", "middle", "right", "3", "4"}

// modifierKeys has a key to press for each of the engine's KeyAlt, KeyControl, KeyShift and KeyMeta.
// Those mean either side's key, and their numbers follow the physical keys'.
var modifierKeys = []string{"AltLeft", "ControlLeft", "ShiftLeft", "MetaLeft"}

// commonControls are used for a game that cannot report what it asks about.
// Every kind is among them, so that whichever device the bounds allow has something to use.
var commonControls = []control{
	key("ArrowUp"), key("ArrowDown"), key("ArrowLeft"), key("ArrowRight"),
	key("W"), key("A"), key("S"), key("D"),
	key("Space"), key("Enter"), key("Escape"), key("Tab"), key("Backspace"), key("ShiftLeft"),
	key("Z"), key("X"), key("C"), key("E"), key("Q"), key("R"), key("P"),
	key("Digit1"), key("Digit2"), key("Digit3"),
	click("left"), click("right"), leftDrag, {Kind: moveKind}, {Kind: wheelKind},
	{Kind: tapKind}, {Kind: swipeKind}, {Kind: typeKind},
	padButton("LeftTop"), padButton("LeftBottom"), padButton("LeftLeft"), padButton("LeftRight"),
	padButton("RightBottom"), padButton("RightRight"), padButton("CenterRight"),
	padAxis(keys.PadAxisNames[0]), padAxis(keys.PadAxisNames[1]),
}

// controlsAskedIn returns the controls that the game asked about in a segment, or commonControls if it cannot tell.
// The list may repeat a control, and must not be changed.
func controlsAskedIn(result probe.Result) []control {
	if result.Unhooked {
		return commonControls
	}
	var controls []control
	for _, question := range result.Asked {
		controls = append(controls, controlsFor(question)...)
	}
	return controls
}

// controlsFor returns the controls that could change the answer to one of the game's questions.
func controlsFor(q probe.Question) []control {
	switch q.Device {
	case probe.Key:
		if i := q.Index - keys.Count; i >= 0 && i < len(modifierKeys) {
			return []control{key(modifierKeys[i])}
		}
		return controlsAt(q.Index, keys.Count, func(i int) control { return keyControl(keys.Key(i)) })
	case probe.Button:
		clicks := controlsAt(q.Index, len(mouseButtons), func(i int) control { return click(mouseButtons[i]) })
		if q.Index == 0 {
			return append([]control{leftDrag}, clicks...)
		}
		return clicks
	case probe.Cursor:
		return []control{{Kind: moveKind}}
	case probe.Wheel:
		return []control{{Kind: wheelKind}}
	case probe.Chars:
		return []control{{Kind: typeKind}}
	case probe.Touch:
		return []control{{Kind: tapKind}, {Kind: swipeKind}}
	case probe.Pad:
		// Any input connects a pad, and the game then asks about the buttons that it wants.
		return []control{padButton(keys.PadButtonNames[0])}
	case probe.PadButton:
		return controlsAt(q.Index, keys.StandardPadButtons, func(i int) control { return padButton(keys.PadButtonNames[i]) })
	case probe.RawButton:
		return controlsAt(q.Index, keys.StandardPadButtons, func(i int) control { return padButton(strconv.Itoa(i)) })
	case probe.PadAxis:
		return controlsAt(q.Index, keys.StandardPadAxes, func(i int) control { return padAxis(keys.PadAxisNames[i]) })
	case probe.RawAxis:
		return controlsAt(q.Index, keys.StandardPadAxes, func(i int) control { return padAxis(strconv.Itoa(i)) })
	}
	return nil
}

// controlsAt returns those of a device's count controls that a question's index means: one, all or none.
func controlsAt(index, count int, nth func(i int) control) []control {
	var controls []control
	for i := range count {
		if index == i || index == probe.Any {
			controls = append(controls, nth(i))
		}
	}
	return controls
}
