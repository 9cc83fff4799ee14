// Package keys names the keyboard's keys, the mouse's buttons and a gamepad's controls, and
// knows what each keyboard layout types.
package keys

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Key is a physical key, numbered as the engine numbers it.
type Key int

// Count is the number of physical keys.
const Count = 118

// names has the name of each key, without the "Key" that starts the engine's constant.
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

// aliases maps other names for keys, in lower case, to their proper names. They are the
// engine's deprecated constants and the words printed on keyboards.
var aliases = map[string]string{
	"up":           "ArrowUp",
	"down":         "ArrowDown",
	"left":         "ArrowLeft",
	"right":        "ArrowRight",
	"apostrophe":   "Quote",
	"graveaccent":  "Backquote",
	"menu":         "ContextMenu",
	"leftbracket":  "BracketLeft",
	"rightbracket": "BracketRight",
	"ctrl":         "ControlLeft",
	"esc":          "Escape",
	"return":       "Enter",
}

// byName returns a map from every name that Parse accepts, in lower case, to its key.
var byName = sync.OnceValue(func() map[string]Key {
	all := map[string]Key{}
	for k, name := range names {
		all[strings.ToLower(name)] = Key(k)
		if rest, ok := strings.CutPrefix(name, "Numpad"); ok {
			all["kp"+strings.ToLower(rest)] = Key(k)
		}
		if digit, ok := strings.CutPrefix(name, "Digit"); ok {
			all[digit] = Key(k)
		}
	}
	for _, name := range modifiers {
		all[strings.ToLower(name)] = named(name + "Left")
	}
	for alias, name := range aliases {
		all[alias] = named(name)
	}
	return all
})

// named returns the key that has exactly this entry in names.
func named(name string) Key { return Key(slices.Index(names[:], name)) }

// normalize removes the case and the surrounding space from a name that a user gave.
func normalize(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// String returns the name of the engine's constant, such as "KeyA".
func (k Key) String() string { return "Key" + names[k] }

// Parse finds a key by name, ignoring case and the "Key" prefix.
func Parse(name string) (Key, error) {
	bare := strings.TrimPrefix(normalize(name), "key")
	if k, ok := byName()[bare]; ok {
		return k, nil
	}
	hint := words.DidYouMean(bare, slices.Concat(names[:], modifiers))
	if hint == "" {
		hint = `; "ebipilot keys" lists them`
	}
	return 0, fmt.Errorf("unknown key %q%s", name, hint)
}

// ParseChord reads one key, or several joined by "+" as in "Ctrl+S". It also
// returns how to print them.
func ParseChord(text string) (chord []Key, spelling string, err error) {
	var spellings []string
	for _, name := range strings.Split(text, "+") {
		k, err := Parse(name)
		if err != nil {
			return nil, "", err
		}
		chord = append(chord, k)
		spellings = append(spellings, k.spelling(name))
	}
	return chord, strings.Join(spellings, "+"), nil
}

// spelling returns how to print k, which Parse found for name. A name that is written like
// one of the engine's constants, such as "KeyShift", is kept. Any other becomes k's own.
func (k Key) spelling(name string) string {
	rest, hasPrefix := strings.CutPrefix(name, "Key")
	// Parse has accepted name, so something follows the prefix.
	if hasPrefix && name == strings.TrimSpace(name) && unicode.IsUpper(rune(rest[0])) {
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
