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

// keycap is what a key types alone and with Shift. Both are 0 for a key that types nothing.
type keycap struct{ plain, shifted rune }

// symbolKeys gives the two characters of each key that types neither a letter nor a digit.
var symbolKeys = map[string]string{
	"Backquote":      "`~",
	"Backslash":      `\|`,
	"BracketLeft":    "[{",
	"BracketRight":   "]}",
	"Comma":          ",<",
	"Equal":          "=+",
	"IntlBackslash":  "<>",
	"Minus":          "-_",
	"Period":         ".>",
	"Quote":          `'"`,
	"Semicolon":      ";:",
	"Slash":          "/?",
	"Space":          "  ",
	"NumpadAdd":      "++",
	"NumpadDecimal":  "..",
	"NumpadDivide":   "//",
	"NumpadEqual":    "==",
	"NumpadMultiply": "**",
	"NumpadSubtract": "--",
}

// shiftedDigits has what the keys 0 to 9 type with Shift.
const shiftedDigits = ")!@#$%^&*("

// controlCharKeys names the keys that ForChar gives for control characters.
var controlCharKeys = map[rune]string{'\n': "Enter", '\t': "Tab", '\b': "Backspace"}

// usLayout returns the keycaps of a US keyboard.
var usLayout = sync.OnceValue(func() [Count]keycap {
	var layout [Count]keycap
	for name, pair := range symbolKeys {
		layout[named(name)] = keycap{plain: rune(pair[0]), shifted: rune(pair[1])}
	}
	for i := range rune(26) {
		layout[named("A")+Key(i)] = keycap{plain: 'a' + i, shifted: 'A' + i}
	}
	for i, symbol := range shiftedDigits {
		digit := '0' + rune(i)
		layout[named("Digit0")+Key(i)] = keycap{plain: digit, shifted: symbol}
		layout[named("Numpad0")+Key(i)] = keycap{plain: digit, shifted: digit}
	}
	return layout
})

func (k Key) onNumpad() bool { return strings.HasPrefix(names[k], "Numpad") }

// Char returns the character that k types on a US keyboard, or 0 for none.
func (k Key) Char(m Modifiers) rune {
	chars := usLayout()[k]
	// The number pad's digits and point type while exactly one of Num Lock and Shift is on.
	// Otherwise they are the arrows, Home, Delete and so on.
	needsNumLock := k.onNumpad() && (chars.plain == '.' || unicode.IsDigit(chars.plain))
	if needsNumLock && m.NumLock == m.Shift {
		return 0
	}
	shifted := m.Shift
	if m.CapsLock && unicode.IsLetter(chars.plain) {
		shifted = !shifted
	}
	if shifted {
		return chars.shifted
	}
	return chars.plain
}

// Label returns what the engine's KeyName gives for k on a US keyboard.
func (k Key) Label() string {
	if k < 0 || k >= Count {
		return ""
	}
	char := usLayout()[k].plain
	if char <= ' ' {
		return ""
	}
	return string(char)
}

// ForChar returns the key of the main block that types char on a US keyboard,
// and whether it takes Shift. Enter, Tab and Backspace count as typing their characters.
func ForChar(char rune) (k Key, shift, ok bool) {
	if name, ok := controlCharKeys[char]; ok {
		return named(name), false, true
	}
	if char == 0 {
		return 0, false, false
	}
	for i, chars := range usLayout() {
		k := Key(i)
		if k.onNumpad() || names[k] == "IntlBackslash" {
			continue
		}
		if char == chars.plain || char == chars.shifted {
			return k, char != chars.plain, true
		}
	}
	return 0, false, false
}
