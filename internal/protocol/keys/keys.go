// Package keys names the keyboard's keys and the mouse's buttons, and knows
// what a US keyboard types.
package keys

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Key is a physical key, numbered as the engine numbers it.
type Key int

// Count is the number of physical keys.
const Count = 118

var names = [Count]string{
	"A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
	"N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
	"AltLeft", "AltRight", "ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp",
	"Backquote", "Backslash", "Backspace", "BracketLeft", "BracketRight",
	"CapsLock", "Comma", "ContextMenu", "ControlLeft", "ControlRight", "Delete",
	"Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
	"End", "Enter", "Equal", "Escape",
	"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
	"F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
	"Home", "Insert", "IntlBackslash", "MetaLeft", "MetaRight", "Minus", "NumLock",
	"Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9",
	"NumpadAdd", "NumpadDecimal", "NumpadDivide", "NumpadEnter", "NumpadEqual", "NumpadMultiply", "NumpadSubtract",
	"PageDown", "PageUp", "Pause", "Period", "PrintScreen", "Quote", "ScrollLock", "Semicolon",
	"ShiftLeft", "ShiftRight", "Slash", "Space", "Tab",
}

// modifiers are the engine's keys that stand for either of a pair. The engine
// derives them, so pressing one means pressing the left-hand key.
var modifiers = []string{"Alt", "Control", "Meta", "Shift"}

// byName maps lower-case names to keys. Beside the proper names it has the
// engine's deprecated constants and the words printed on keyboards.
var byName = sync.OnceValue(func() map[string]Key {
	m := map[string]Key{}
	for k, name := range names {
		m[strings.ToLower(name)] = Key(k)
	}
	for _, name := range modifiers {
		m[strings.ToLower(name)] = named(name + "Left")
	}
	for alias, name := range map[string]string{
		"up": "ArrowUp", "down": "ArrowDown", "left": "ArrowLeft", "right": "ArrowRight",
		"apostrophe": "Quote", "graveaccent": "Backquote", "menu": "ContextMenu",
		"leftbracket": "BracketLeft", "rightbracket": "BracketRight",
		"ctrl": "ControlLeft", "esc": "Escape", "return": "Enter",
	} {
		m[alias] = named(name)
	}
	for k, name := range names {
		if rest, ok := strings.CutPrefix(name, "Numpad"); ok {
			m["kp"+strings.ToLower(rest)] = Key(k)
		}
		if digit, ok := strings.CutPrefix(name, "Digit"); ok {
			m[digit] = Key(k)
		}
	}
	return m
})

func named(name string) Key { return Key(slices.Index(names[:], name)) }

// String returns the name of the engine's constant, such as "KeyA".
func (k Key) String() string { return "Key" + names[k] }

// Parse finds a key by name, ignoring case and the "Key" prefix.
func Parse(name string) (Key, error) {
	bare := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "key")
	if k, ok := byName()[bare]; ok {
		return k, nil
	}
	hint := words.Hint(bare, slices.Concat(names[:], modifiers))
	if hint == "" {
		hint = `; "ebipilot keys" lists them`
	}
	return 0, fmt.Errorf("unknown key %q%s", name, hint)
}

// ParseChord reads one key, or several joined by "+" as in "Ctrl+S". It also
// returns how to print them.
func ParseChord(text string) (chord []Key, spelling string, err error) {
	parts := strings.Split(text, "+")
	for i, name := range parts {
		k, err := Parse(name)
		if err != nil {
			return nil, "", err
		}
		chord, parts[i] = append(chord, k), k.spelling(name)
	}
	return chord, strings.Join(parts, "+"), nil
}

// spelling returns how to print k, which Parse found for name: as it was given
// if that is written like a constant, such as "KeyShift", and else as k's own.
func (k Key) spelling(name string) string {
	if strings.HasPrefix(name, "Key") && name == strings.TrimSpace(name) && unicode.IsUpper(rune(name[3])) {
		return name
	}
	return k.String()
}

// Names returns the names of the engine's key constants, sorted.
func Names() []string {
	all := slices.Concat(names[:], modifiers)
	for i, name := range all {
		all[i] = "Key" + name
	}
	slices.Sort(all)
	return all
}

// Button is a mouse button, numbered as the engine numbers it.
type Button int

// ButtonCount is the number of mouse buttons.
const ButtonCount = 5

var buttonNames = []string{"Left", "Middle", "Right"}

// String returns the name of the engine's constant, such as "MouseButtonLeft".
func (b Button) String() string {
	if int(b) < len(buttonNames) {
		return "MouseButton" + buttonNames[b]
	}
	return "MouseButton" + strconv.Itoa(int(b))
}

// ParseButton finds a mouse button by name or number, ignoring case and the
// "MouseButton" prefix.
func ParseButton(name string) (Button, error) {
	bare := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "mousebutton")
	for b := range Button(ButtonCount) {
		if bare == strconv.Itoa(int(b)) || strings.EqualFold("MouseButton"+bare, b.String()) {
			return b, nil
		}
	}
	return 0, fmt.Errorf("unknown mouse button %q%s", name,
		words.HintOrList(bare, append(slices.Clone(buttonNames), "0", "1", "2", "3", "4")))
}

// ButtonNames returns the names of the engine's button constants, sorted.
func ButtonNames() []string {
	var all []string
	for b := range ButtonCount {
		all = append(all, "MouseButton"+strconv.Itoa(b))
	}
	for _, name := range buttonNames {
		all = append(all, "MouseButton"+name)
	}
	return all
}
