package keys

import (
	"strings"
	"sync"
	"unicode"
)

// The keys that change what others type.
var (
	AltLeft      = named("AltLeft")
	AltRight     = named("AltRight")
	ControlLeft  = named("ControlLeft")
	ControlRight = named("ControlRight")
	ShiftLeft    = named("ShiftLeft")
	ShiftRight   = named("ShiftRight")
	CapsLock     = named("CapsLock")
	NumLock      = named("NumLock")
)

// Modifiers is the part of the keyboard's state that picks a key's character.
type Modifiers struct {
	Shift, CapsLock, NumLock bool
}

// keycap is what a key types alone and with Shift.
type keycap struct{ plain, shifted rune }

var usLayout = sync.OnceValue(func() (caps [Count]keycap) {
	for name, pair := range map[string]string{
		"Backquote": "`~", "Backslash": `\|`, "BracketLeft": "[{", "BracketRight": "]}",
		"Comma": ",<", "Equal": "=+", "IntlBackslash": "<>", "Minus": "-_", "Period": ".>",
		"Quote": `'"`, "Semicolon": ";:", "Slash": "/?", "Space": "  ",
		"NumpadAdd": "++", "NumpadDecimal": "..", "NumpadDivide": "//",
		"NumpadEqual": "==", "NumpadMultiply": "**", "NumpadSubtract": "--",
	} {
		caps[named(name)] = keycap{rune(pair[0]), rune(pair[1])}
	}
	for i := range rune(26) {
		caps[named("A")+Key(i)] = keycap{'a' + i, 'A' + i}
	}
	for i, symbol := range ")!@#$%^&*(" {
		digit := '0' + rune(i)
		caps[named("Digit0")+Key(i)] = keycap{digit, symbol}
		caps[named("Numpad0")+Key(i)] = keycap{digit, digit}
	}
	return caps
})

// Char returns the character that k types on a US keyboard, or 0 for none.
func (k Key) Char(m Modifiers) rune {
	c := usLayout()[k]
	keypadNumber := strings.HasPrefix(names[k], "Numpad") && (c.plain == '.' || unicode.IsDigit(c.plain))
	switch {
	case keypadNumber && m.NumLock == m.Shift:
		return 0 // The key is an arrow, Home, Delete and so on.
	case m.Shift != (m.CapsLock && unicode.IsLetter(c.plain)):
		return c.shifted
	}
	return c.plain
}

// Label returns what the engine's KeyName gives for k on a US keyboard.
func (k Key) Label() string {
	if k < 0 || k >= Count || usLayout()[k].plain <= ' ' {
		return ""
	}
	return string(usLayout()[k].plain)
}

// ForChar returns the key of the main block that types char on a US keyboard,
// and whether it takes Shift. Enter, Tab and Backspace count as typing theirs.
func ForChar(char rune) (k Key, shift, ok bool) {
	if name, ok := map[rune]string{'\n': "Enter", '\t': "Tab", '\b': "Backspace"}[char]; ok {
		return named(name), false, true
	}
	for k, c := range usLayout() {
		if main := !strings.HasPrefix(names[k], "Numpad") && names[k] != "IntlBackslash"; main && char != 0 && (c.plain == char || c.shifted == char) {
			return Key(k), c.plain != char, true
		}
	}
	return 0, false, false
}
