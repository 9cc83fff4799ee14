package rpc

import (
	"encoding/hex"
	"fmt"
	"math"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// sdlIDSize is how many bytes an SDL id has.
const sdlIDSize = 16

// Gamepad connects or disconnects a virtual gamepad, or moves one of its controls: give one of
// Button, Axis and Stick. If no pad is connected, a standard one is connected first.
type Gamepad struct {
	gesture[GamepadResult]
	Action Action `json:"action" short:"a" enum:"connect,disconnect,press,release,hold" help:"by default hold for a button, and a lasting press for an axis or a stick"`
	ID     *int   `json:"id" min:"0" max:"255" help:"which pad, as the game's GamepadID; by default the first connected, or for connect the lowest free"`

	Button        string   `json:"button" short:"b" complete:"pad_buttons" help:"a standard name, such as RightBottom, or a raw number"`
	Axis          string   `json:"axis" complete:"pad_axes" help:"a standard name, such as LeftStickHorizontal, or a raw number"`
	Value         *float64 `json:"value" help:"an axis's position from -1 to 1, or a trigger's from 0 to 1"`
	Stick         string   `json:"stick" enum:"left,right" help:"a stick to move to x and y"`
	X             float64  `json:"x" short:"x" help:"the stick's position from -1 (left) to 1"`
	Y             float64  `json:"y" short:"y" help:"the stick's position from -1 (up) to 1"`
	DurationTicks int64    `json:"duration_ticks" short:"d" min:"0" max:"1000000000" help:"how many ticks a hold lasts; 0 means 6"`

	Name    string `json:"name" tool:"-" help:"the name of the pad to connect"`
	SDLID   string `json:"sdl_id" tool:"-" help:"the SDL id of the pad to connect: 32 hexadecimal digits"`
	Layout  string `json:"layout" tool:"-" enum:"standard,raw" help:"standard, the default, has 17 buttons and 4 axes; raw has 28 buttons, a hat and 8 axes, and a standard layout only if the engine knows its SDL id"`
	Buttons *int   `json:"buttons" tool:"-" min:"0" max:"32" help:"with axes, how many raw buttons the pad to connect has; as on a real pad, its named controls are then apart from the numbered ones"`
	Axes    *int   `json:"axes" tool:"-" min:"0" max:"8" help:"with buttons, how many raw axes it has"`
	Async   bool   `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
}

// GamepadResult has the id of the pad that was used.
type GamepadResult struct {
	Ack
	ID int `json:"id"`
}

func init() {
	catalog.Declare(catalog.Spec[Gamepad, GamepadResult]{
		Doc: catalog.Doc{
			Name:    "gamepad",
			Group:   catalog.GroupInput,
			Summary: "Connect a gamepad, or work its buttons, sticks and triggers",
			Help: "Buttons are timed as keys are. If no pad is connected, a standard one is connected first, which\n" +
				"takes a tick of its own unless the input is async. input_state shows the vibrations that the game asked for.",
			Example: "ebipilot gamepad --button RightBottom\n" +
				"ebipilot gamepad --stick left -x -1 --action hold -d 30\n" +
				"ebipilot gamepad --button FrontBottomRight --value 0.5 --action press\n" +
				"ebipilot gamepad --action connect --name 'Player 2'",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkGamepad,
		Text:   gamepadText,
	})
}

func checkGamepad(p *Gamepad) error {
	setGamepadDefaults(p)
	p.SDLID = strings.ToLower(p.SDLID)
	if err := checkGamepadAction(p); err != nil {
		return err
	}
	if err := checkSDLID(p.SDLID); err != nil {
		return err
	}
	if err := checkPadPosition(p); err != nil {
		return err
	}
	return checkPadControlName(p)
}

// countPadControls counts how many of a button, an axis and a stick p names.
func countPadControls(p *Gamepad) int {
	count := 0
	for _, control := range []string{p.Button, p.Axis, p.Stick} {
		if control != "" {
			count++
		}
	}
	return count
}

// describesPad reports whether p says what kind of pad to connect.
func describesPad(p *Gamepad) bool {
	return p.Name != "" || p.SDLID != "" || p.Layout != "" || p.Buttons != nil
}

// changesConnection reports whether p connects or disconnects a pad.
func changesConnection(p *Gamepad) bool { return p.Action == Connect || p.Action == Disconnect }

// setGamepadDefaults fills in an absent action, from the other fields, and a hold's duration.
func setGamepadDefaults(p *Gamepad) {
	hasControl := countPadControls(p) > 0
	if p.Action == "" {
		switch {
		case p.Button != "", hasControl && p.DurationTicks > 0:
			p.Action = Hold
		case hasControl:
			p.Action = Press
		case describesPad(p):
			p.Action = Connect
		}
	}
	if p.Action == Hold && p.DurationTicks == 0 {
		p.DurationTicks = defaultHoldTicks
	}
}

// checkGamepadAction checks that p has the fields that its action needs, and none that it ignores.
func checkGamepadAction(p *Gamepad) error {
	controls := countPadControls(p)
	switch {
	case changesConnection(p) && controls > 0:
		return catalog.Errorf("action", "gamepad %s takes no button, axis or stick", p.Action)
	case !changesConnection(p) && controls != 1:
		return catalog.Errorf("action", "gamepad takes one button, axis or stick, or else the action connect or disconnect")
	case (p.Buttons == nil) != (p.Axes == nil):
		return catalog.Errorf("buttons", "buttons and axes go together")
	case describesPad(p) && p.Action != Connect:
		return catalog.Errorf("action", "name, sdl_id, layout, buttons and axes are for the action connect")
	}
	return nil
}

func checkSDLID(text string) error {
	if text == "" {
		return nil
	}
	if id, err := hex.DecodeString(text); err != nil || len(id) != sdlIDSize {
		return catalog.Errorf("sdl_id", "sdl_id must be 32 hexadecimal digits, not %q", text)
	}
	return nil
}

// checkPadPosition checks the fields that say where a control goes: x, y and value.
func checkPadPosition(p *Gamepad) error {
	strayXY := p.Stick == "" && (p.X != 0 || p.Y != 0)
	strayValue := p.Value != nil && (p.Stick != "" || changesConnection(p))
	lowest := -1.0
	if p.Button != "" {
		lowest = 0
	}
	switch {
	case strayXY || strayValue:
		return catalog.Errorf("value", "x and y are for a stick, and value is for an axis or a button")
	case math.Abs(p.X) > 1 || math.Abs(p.Y) > 1:
		return catalog.Errorf("x", "a stick's x and y must be from -1 to 1")
	case p.Axis != "" && p.Value == nil && p.Action != Release:
		return catalog.Errorf("axis", "an axis needs a value from -1 to 1")
	case p.Value != nil && (*p.Value < lowest || *p.Value > 1):
		const format = "value must be from -1 to 1 for an axis, and from 0 to 1 for a button, but is %v"
		return catalog.Errorf("value", format, *p.Value)
	}
	return nil
}

func checkPadControlName(p *Gamepad) error {
	switch {
	case p.Button != "":
		_, _, err := keys.ParsePadButton(p.Button)
		return catalog.InField("button", err)
	case p.Axis != "":
		_, _, err := keys.ParsePadAxis(p.Axis)
		return catalog.InField("axis", err)
	}
	return nil
}

func gamepadText(p Gamepad, r GamepadResult) string {
	control := p.Button + p.Axis + p.Stick // At most one of these is set.
	return strings.TrimSpace(fmt.Sprintf("OK: gamepad %d %s %s", r.ID, p.Action, control))
}
