package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Action is what is done to a key, a button, a finger, a gamepad or the window.
type Action string

// The actions. Each verb's help says which it has.
const (
	Press       Action = "press"
	Release     Action = "release"
	Hold        Action = "hold"
	Position    Action = "position"
	Reset       Action = "reset"
	DoubleClick Action = "double_click"
	Tap         Action = "tap"
	Move        Action = "move"
	Swipe       Action = "swipe"
	Connect     Action = "connect"
	Disconnect  Action = "disconnect"
	Focus       Action = "focus"
	Blur        Action = "blur"
	Close       Action = "close"
)

const defaultHoldTicks = 6

// Gesture is the parameters of a verb that a [Timeline] can schedule: [Input],
// [Type], [Mouse], [Wheel], [Drag], [Touch], [Gamepad], [Drop], [Window] or [ReleaseAll].
type Gesture interface {
	catalog.Params
	isGesture()
}

// gesture is embedded, in place of returns, by those parameters.
type gesture[R any] struct{ returns[R] }

func (gesture[R]) isGesture() {}

// Input presses, releases or holds a key or a chord.
type Input struct {
	gesture[Ack]
	Key           string `json:"key" short:"k" arg:"word" required:"true" complete:"keys" help:"a key's name, such as KeyA, space or ArrowUp, or a chord such as Ctrl+S"`
	Action        Action `json:"action" short:"a" enum:"press,release,hold" default:"hold" help:"what to do with the key"`
	DurationTicks int64  `json:"duration_ticks" short:"d" min:"0" max:"1000000000" default:"6" help:"how many ticks a hold lasts; 0 means the default"`
	Silent        bool   `json:"silent" tool:"-" help:"type no character and flip no lock"`
	Async         bool   `json:"async" help:"run no tick: the input starts on the next one"`
}

// Mouse moves the cursor, works a button, or both.
type Mouse struct {
	gesture[MouseResult]
	Action        Action         `json:"action" short:"a" enum:"position,press,release,hold,double_click,reset" help:"what to do; hold if there is a button or text, else position"`
	X             *int           `json:"x" short:"x" min:"-1000000000" max:"1000000000" help:"where to put the cursor, in the game's logical pixels; 0 if only y is given"`
	Y             *int           `json:"y" short:"y" min:"-1000000000" max:"1000000000" help:"where to put the cursor, in the game's logical pixels; 0 if only x is given"`
	SubX          float64        `json:"sub_x" tool:"-" help:"a fraction of a pixel to add to x, for CursorPositionF"`
	SubY          float64        `json:"sub_y" tool:"-" help:"a fraction of a pixel to add to y"`
	DX            int            `json:"dx" tool:"-" min:"-1000000000" max:"1000000000" help:"how far to move the cursor from where it is, in place of x, as for a captured cursor"`
	DY            int            `json:"dy" tool:"-" min:"-1000000000" max:"1000000000" help:"how far to move the cursor from where it is, in place of y"`
	Button        string         `json:"button" short:"b" complete:"mouse_buttons" help:"a button's name, such as left or MouseButtonRight"`
	DurationTicks int64          `json:"duration_ticks" short:"d" min:"0" max:"1000000000" default:"6" help:"how many ticks a hold lasts; 0 means the default"`
	Async         bool           `json:"async" tool:"-" help:"run no tick: the input starts on the next one"`
	Text          string         `json:"text" short:"t" help:"the text on the screen to click, in place of a position; an exact match wins over a part"`
	Nth           int            `json:"nth" min:"0" help:"which of several matches, from 1 in reading order"`
	Timeout       *time.Duration `json:"timeout" help:"the game time to wait for the text; 10s by default"`
}

// MouseResult has the last position injected.
type MouseResult struct {
	Ack
	X int `json:"x"`
	Y int `json:"y"`
}

// Wheel turns the mouse wheel for one tick.
type Wheel struct {
	gesture[Ack]
	X     float64 `json:"x" short:"x" help:"how far to scroll sideways"`
	Y     float64 `json:"y" short:"y" help:"how far to scroll; up is positive"`
	Async bool    `json:"async" help:"run no tick: the input starts on the next one"`
}

// Mode reads or sets the input mode.
type Mode struct {
	returns[ModeResult]
	Set string `json:"set" arg:"word" enum:"InjectionFallback,InjectionOnly,Passthrough" help:"the mode to change to"`
}

// ModeResult has the input mode now in force.
type ModeResult struct {
	Reply
	Mode string `json:"mode"`
}

// GetMousePosition asks for the last cursor position injected.
type GetMousePosition struct{ returns[MouseResult] }

// GetWheelPosition asks for the last wheel movement injected.
type GetWheelPosition struct{ returns[WheelResult] }

// WheelResult has the last wheel movement injected.
type WheelResult struct {
	Reply
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Keys asks for the names of the keys.
type Keys struct{ returns[KeysResult] }

// KeysResult has the names of the engine's key constants, sorted.
type KeysResult struct {
	Reply
	Keys []string `json:"keys"`
}

// MouseButtons asks for the names of the mouse buttons.
type MouseButtons struct{ returns[MouseButtonsResult] }

// MouseButtonsResult has the names of the engine's button constants, sorted.
type MouseButtonsResult struct {
	Reply
	Buttons []string `json:"buttons"`
}

func init() {
	catalog.Declare(catalog.Spec[Input, Ack]{
		Doc: catalog.Doc{
			Name: "input", Group: catalog.GroupInput, Summary: "Press, release or hold a key or a chord",
			Help: "A press or a release takes one tick. A hold keeps the key down for exactly duration_ticks\n" +
				"ticks and takes one more to release it. Pressing a key that is down, or releasing one that is\n" +
				"up, changes nothing. A printable key also types its character, as on a US keyboard.",
			Example: "ebipilot input --key KeyD --action hold --duration_ticks 10\nebipilot input space\nebipilot input --key Ctrl+S",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkInput,
		Text:   func(p Input, _ Ack) string { return fmt.Sprintf("OK: input %s %s", p.Action, p.Key) },
	})
	catalog.Declare(catalog.Spec[Mouse, MouseResult]{
		Doc: catalog.Doc{
			Name: "mouse", Group: catalog.GroupInput, Summary: "Move the cursor, or work a mouse button",
			Help: "Buttons are timed as keys are. With x or y the cursor moves on the same tick; with neither it\n" +
				"stays. An injected position lasts until the action reset hands the cursor back to the real mouse.\n" +
				"With text, ticks run until that is on the screen; the cursor then moves there, and clicks a tick later.",
			Example: "ebipilot mouse -x 40 -y 30\nebipilot mouse -x 40 -y 30 --button left\nebipilot mouse -x 40 -y 30 --action double_click\nebipilot mouse --dx 25\n" +
				`ebipilot mouse --text "New game"`,
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkMouse,
		Text: func(p Mouse, r MouseResult) string {
			return fmt.Sprintf("OK: mouse %s at (%d, %d)", p.Action, r.X, r.Y)
		},
	})
	catalog.Declare(catalog.Spec[Wheel, Ack]{
		Doc: catalog.Doc{
			Name: "wheel", Group: catalog.GroupInput, Summary: "Turn the mouse wheel for one tick",
			Example: "ebipilot wheel -y -3",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text:   func(p Wheel, _ Ack) string { return fmt.Sprintf("OK: wheel moved by (%.2f, %.2f)", p.X, p.Y) },
	})
	catalog.Declare(catalog.Spec[Mode, ModeResult]{
		Doc: catalog.Doc{
			Name: "mode", Group: catalog.GroupInput, Summary: "Show or set whose input the game sees",
			Help: "InjectionFallback, the default, merges injected and real input key by key. InjectionOnly hides\n" +
				"the real devices. Passthrough leaves only them, and input verbs then fail.",
			Example: "ebipilot mode\nebipilot mode InjectionOnly",
		},
		Text: func(_ Mode, r ModeResult) string { return "OK: mode " + r.Mode },
	})
	catalog.Declare(catalog.Spec[GetMousePosition, MouseResult]{
		Doc: catalog.Doc{
			Name: "get_mouse_position", Group: catalog.GroupInput, Summary: "Show the last cursor position injected",
			Example: "ebipilot get_mouse_position",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text: func(_ GetMousePosition, r MouseResult) string {
			return fmt.Sprintf("OK: mouse position: (%d, %d)", r.X, r.Y)
		},
	})
	catalog.Declare(catalog.Spec[GetWheelPosition, WheelResult]{
		Doc: catalog.Doc{
			Name: "get_wheel_position", Group: catalog.GroupInput, Summary: "Show the last wheel movement injected",
			Example: "ebipilot get_wheel_position",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text: func(_ GetWheelPosition, r WheelResult) string {
			return fmt.Sprintf("OK: wheel position: (%.2f, %.2f)", r.X, r.Y)
		},
	})
	catalog.Declare(catalog.Spec[Keys, KeysResult]{
		Doc: catalog.Doc{
			Name: "keys", Group: catalog.GroupInput, Summary: "List the names of the keys",
			Help:    "Wherever a key is named, case and the Key prefix do not matter.",
			Example: "ebipilot keys",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text:   func(_ Keys, r KeysResult) string { return jsonList(r.Keys) },
	})
	catalog.Declare(catalog.Spec[MouseButtons, MouseButtonsResult]{
		Doc: catalog.Doc{
			Name: "mouse_buttons", Group: catalog.GroupInput, Summary: "List the names of the mouse buttons",
			Help:    "Wherever a button is named, case and the MouseButton prefix do not matter.",
			Example: "ebipilot mouse_buttons",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text:   func(_ MouseButtons, r MouseButtonsResult) string { return jsonList(r.Buttons) },
	})
}

func checkInput(p *Input) error {
	_, spelling, err := keys.ParseChord(p.Key)
	if err != nil {
		return catalog.InField("key", err)
	}
	p.Key = spelling
	p.Action = cmp.Or(p.Action, Hold)
	p.DurationTicks = cmp.Or(p.DurationTicks, defaultHoldTicks)
	return nil
}

func checkMouse(p *Mouse) error {
	if p.Action == DoubleClick || p.Text != "" && p.Action != Position && p.Action != Reset {
		p.Button = cmp.Or(p.Button, "left")
	}
	if p.Button != "" {
		button, err := keys.ParseButton(p.Button)
		if err != nil {
			return catalog.InField("button", err)
		}
		p.Button = button.String()
		p.Action = cmp.Or(p.Action, Hold)
	}
	p.Action = cmp.Or(p.Action, Position)
	p.DurationTicks = cmp.Or(p.DurationTicks, defaultHoldTicks)
	moves := p.X != nil || p.Y != nil
	if moves {
		p.X, p.Y = cmp.Or(p.X, new(int)), cmp.Or(p.Y, new(int))
	}
	nudges := p.DX != 0 || p.DY != 0
	if err := checkAim(&p.Text, p.Nth, p.Timeout, moves || nudges); err != nil {
		return err
	}
	switch usesButton := p.Action != Position && p.Action != Reset; {
	case usesButton && p.Button == "":
		return catalog.Errorf("action", "mouse %s needs a button, such as left", p.Action)
	case !usesButton && p.Button != "":
		return catalog.Errorf("button", "mouse %s takes no button; leave out the action to click", p.Action)
	case max(math.Abs(p.SubX), math.Abs(p.SubY)) >= 1 || !moves && (p.SubX != 0 || p.SubY != 0):
		return catalog.Errorf("sub_x", "sub_x and sub_y go with x and y, and must be between -1 and 1")
	case moves && nudges:
		return catalog.Errorf("dx", "mouse takes x and y, or dx and dy, but not both")
	case p.Action == Position && !moves && !nudges && p.Text == "":
		return catalog.Errorf("x", "mouse needs x and y, or a button, or text")
	case p.Action == Reset && (moves || nudges || p.Text != ""):
		return catalog.Errorf("x", "mouse reset takes no position")
	}
	return nil
}

func jsonList(names []string) string {
	text, _ := json.Marshal(names) // Strings always encode.
	return string(text)
}
