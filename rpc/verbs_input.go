package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Mode reads or sets the input mode, which decides whether the game sees injected input, real
// input or both.
type Mode struct {
	returns[ModeResult]
	Set string `json:"set" arg:"word" enum:"InjectionFallback,InjectionOnly,Passthrough" help:"the mode to change to"`
}

// ModeResult has the input mode that is in force.
type ModeResult struct {
	Reply
	Mode string `json:"mode"`
}

// ReleaseAll lets go of every key, button, finger and stick, and stops any drag, swipe or
// typing that is under way. Gamepads stay connected, and the cursor stays where it is.
type ReleaseAll struct {
	gesture[Ack]
	Async bool `json:"async" help:"run no tick: the input starts on the next one"`
}

// InputState asks what input the game saw on its last tick.
type InputState struct{ returns[InputStateResult] }

// InputStateResult is the input of one tick, real and injected together.
type InputStateResult struct {
	Reply
	// Keys and Buttons name the keys and mouse buttons that are down.
	Keys    []string `json:"keys"`
	Buttons []string `json:"buttons"`
	Cursor  XY       `json:"cursor"`
	// CursorMode is "visible", "hidden" or "captured".
	CursorMode string       `json:"cursor_mode"`
	Wheel      XY           `json:"wheel"`
	Chars      string       `json:"chars"`
	Touches    []TouchState `json:"touches"`
	// Gamepads has the virtual pads. Of the real ones only the ids are known, in RealGamepads.
	Gamepads     []GamepadState `json:"gamepads"`
	RealGamepads []int          `json:"real_gamepads,omitempty"`
	Focused      bool           `json:"focused"`
	Mode         string         `json:"mode"`
	// Vibrations has the game's last 100 requests to vibrate, oldest first.
	Vibrations []Vibration `json:"vibrations"`
}

// XY is a position or a movement.
type XY struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// TouchState is a finger that is down, in the game's logical pixels.
type TouchState struct {
	ID int `json:"id"`
	X  int `json:"x"`
	Y  int `json:"y"`
}

// GamepadState is a connected pad.
type GamepadState struct {
	ID       int    `json:"id"`
	Name     string `json:"name"`
	SDLID    string `json:"sdl_id"`
	Standard bool   `json:"standard"`
	// Buttons and Axes have the controls that are not at rest, by name or raw number.
	Buttons map[string]float64 `json:"buttons"`
	Axes    map[string]float64 `json:"axes"`
}

// Vibration is one call that the game made of the engine's VibrateGamepad or Vibrate.
type Vibration struct {
	Tick int64 `json:"tick"`
	// Gamepad is the pad's id, or -1 for the device itself.
	Gamepad    int     `json:"gamepad"`
	DurationMS float64 `json:"duration_ms"`
	// Strong and Weak are the magnitudes of a pad's two motors. The device itself has only Strong.
	Strong float64 `json:"strong"`
	Weak   float64 `json:"weak"`
}

func init() {
	catalog.Declare(catalog.Spec[Mode, ModeResult]{
		Doc: catalog.Doc{
			Name:    "mode",
			Group:   catalog.GroupInput,
			Summary: "Show or set whose input the game sees",
			Help: "InjectionFallback, the default, merges injected and real input key by key. InjectionOnly hides\n" +
				"the real devices. Passthrough leaves only them, and input verbs then fail.",
			Example: "ebipilot mode\n" +
				"ebipilot mode InjectionOnly",
		},
		Traits: catalog.Traits{Unpatched: true},
		Text:   func(_ Mode, r ModeResult) string { return "OK: mode " + r.Mode },
	})
	catalog.Declare(catalog.Spec[ReleaseAll, Ack]{
		Doc: catalog.Doc{
			Name:    "release_all",
			Group:   catalog.GroupInput,
			Summary: "Let go of every key, button, finger and stick",
			Help:    "Drags, swipes and typing that are under way stop. Gamepads stay connected, and the cursor stays.",
			Example: "ebipilot release_all",
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Text:   func(ReleaseAll, Ack) string { return "OK: released everything" },
	})
	catalog.Declare(catalog.Spec[InputState, InputStateResult]{
		Doc: catalog.Doc{
			Name:    "input_state",
			Group:   catalog.GroupInput,
			Summary: "Show the input that the game sees now",
			Help:    "This is what the last tick saw, with the vibrations that the game has asked for.",
			Example: "ebipilot input_state",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   inputStateText,
	})
}

func inputStateText(_ InputState, r InputStateResult) string {
	lines := []string{fmt.Sprintf("OK: input at tick %d, in mode %s", r.Tick, r.Mode)}
	add := func(label, format string, args ...any) {
		lines = append(lines, fmt.Sprintf("%-9s ", label)+fmt.Sprintf(format, args...))
	}
	add("keys", "%v", r.Keys)
	add("buttons", "%v", r.Buttons)
	add("cursor", "(%g, %g), %s", r.Cursor.X, r.Cursor.Y, r.CursorMode)
	add("focused", "%t", r.Focused)
	if r.Wheel != (XY{}) {
		add("wheel", "(%g, %g)", r.Wheel.X, r.Wheel.Y)
	}
	if r.Chars != "" {
		add("chars", "%q", r.Chars)
	}
	for _, t := range r.Touches {
		add("touch", "%d at (%d, %d)", t.ID, t.X, t.Y)
	}
	for _, p := range r.Gamepads {
		add("gamepad", "%d %q, buttons %s, axes %s", p.ID, p.Name, controlsText(p.Buttons), controlsText(p.Axes))
	}
	for _, id := range r.RealGamepads {
		add("gamepad", "%d, a real one", id)
	}
	for _, v := range r.Vibrations {
		const format = "gamepad %d at tick %d for %gms, strong %g, weak %g"
		add("vibration", format, v.Gamepad, v.Tick, v.DurationMS, v.Strong, v.Weak)
	}
	return strings.Join(lines, "\n")
}

// controlsText returns a pad's controls as "[NAME:VALUE …]", sorted by name.
func controlsText(controls map[string]float64) string {
	return strings.TrimPrefix(fmt.Sprint(controls), "map")
}
