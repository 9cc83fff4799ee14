package keys

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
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

// Layout names a keyboard layout. The zero value types as a US keyboard does.
type Layout string

// Modifiers is the part of the keyboard's state that picks a key's character.
type Modifiers struct {
	Shift, AltRight, CapsLock, NumLock bool
}

// Keystroke is some keys that go down together, and the character that they type, or 0 for none.
type Keystroke struct {
	Keys []Key
	Char rune
}

// keycap is what a key types alone, with Shift and with AltGr. Each is 0 if that is nothing.
type keycap struct{ plain, shifted, altGr rune }

// keymap is a chart in the form that is quick to look up.
type keymap struct {
	keycaps [Count]keycap
	// chords has the keys that give each character, or dead key, of the main block.
	chords map[rune][]Key
}

// numpadSymbols gives the character of each key of the number pad that is not a digit.
var numpadSymbols = map[string]rune{
	"NumpadAdd":      '+',
	"NumpadDecimal":  '.',
	"NumpadDivide":   '/',
	"NumpadEqual":    '=',
	"NumpadMultiply": '*',
	"NumpadSubtract": '-',
}

// controlCharKeys names the keys that stand for control characters.
var controlCharKeys = map[rune]string{'\n': "Enter", '\t': "Tab", '\b': "Backspace"}

var (
	numpad0       = named("Numpad0")
	numpadDecimal = named("NumpadDecimal")
)

// keymaps returns the keymap of each layout.
var keymaps = sync.OnceValue(func() map[Layout]*keymap {
	all := map[Layout]*keymap{}
	for _, c := range charts {
		all[c.name] = newKeymap(c)
	}
	return all
})

func newKeymap(c chart) *keymap {
	m := &keymap{chords: map[rune][]Key{}}
	for row, rowNames := range mainBlock {
		plain := []rune(c.plain[row])
		shifted := []rune(c.shifted[row])
		for i, name := range strings.Fields(rowNames) {
			m.addKey(named(name), keycap{plain: plain[i], shifted: shifted[i], altGr: c.altGr[name]})
		}
	}
	m.addKey(named("Space"), keycap{plain: ' ', shifted: ' '})
	for char, name := range controlCharKeys {
		m.addChord(char, named(name))
	}

	for name, char := range numpadSymbols {
		m.keycaps[named(name)] = keycap{plain: char, shifted: char}
	}
	for i := range rune(10) {
		m.keycaps[numpad0+Key(i)] = keycap{plain: '0' + i, shifted: '0' + i}
	}
	if c.decimalComma {
		m.keycaps[numpadDecimal] = keycap{plain: ',', shifted: ','}
	}
	return m
}

func (m *keymap) addKey(k Key, chars keycap) {
	m.keycaps[k] = chars
	m.addChord(chars.plain, k)
	m.addChord(chars.shifted, ShiftLeft, k)
	m.addChord(chars.altGr, AltRight, k)
}

// addChord notes a way to type char, unless there is one already.
func (m *keymap) addChord(char rune, chord ...Key) {
	if char != 0 && m.chords[char] == nil {
		m.chords[char] = chord
	}
}

// LayoutNames returns the names that ParseLayout accepts.
func LayoutNames() []string {
	all := make([]string, len(charts))
	for i, c := range charts {
		all[i] = string(c.name)
	}
	return all
}

// ParseLayout finds a layout by name, ignoring case. No name gives the zero Layout.
func ParseLayout(name string) (Layout, error) {
	bare := normalize(name)
	if name != "" && !slices.Contains(LayoutNames(), bare) {
		return "", fmt.Errorf("unknown keyboard layout %q%s", name, words.DidYouMeanOrChoices(bare, LayoutNames()))
	}
	return Layout(bare), nil
}

func (l Layout) keymap() *keymap {
	if m, ok := keymaps()[l]; ok {
		return m
	}
	return keymaps()[charts[0].name]
}

// Char returns the character that k types, or 0 for none. That of a dead key is for Accents to apply.
func (l Layout) Char(k Key, m Modifiers) rune {
	chars := l.keymap().keycaps[k]
	if m.AltRight {
		if m.Shift {
			return 0
		}
		return chars.altGr
	}
	// The number pad's digits and point type while exactly one of Num Lock and Shift is on.
	// Otherwise they are the arrows, Home, Delete and so on.
	needsNumLock := k == numpadDecimal || (k >= numpad0 && k <= numpad0+9)
	if needsNumLock && m.NumLock == m.Shift {
		return 0
	}
	capital := unicode.ToUpper(chars.plain)
	switch {
	case m.CapsLock && m.Shift && capital == chars.shifted:
		return chars.plain
	case m.Shift:
		return chars.shifted
	case m.CapsLock:
		return capital
	}
	return chars.plain
}

// Label returns what the engine's KeyName gives for k.
func (l Layout) Label(k Key) string {
	if k < 0 || k >= Count {
		return ""
	}
	if k == numpadDecimal {
		// A name is what the key does with no lock on, so a layout with a decimal comma does not change it.
		return "."
	}
	char := l.keymap().keycaps[k].plain
	if a := accentOf(char); a != nil {
		return a.label
	}
	if char <= ' ' {
		return ""
	}
	return string(char)
}

// Keystrokes returns how char is typed on the main block: with one keystroke, or with a dead key and then
// another. Enter, Tab and Backspace count as typing their characters. A character that the layout lacks has
// one keystroke with no keys.
func (l Layout) Keystrokes(char rune) []Keystroke {
	chords := l.keymap().chords
	if chord := chords[char]; chord != nil && accentOf(char) == nil {
		return []Keystroke{{Keys: chord, Char: char}}
	}
	for _, a := range accents {
		dead := chords[[]rune(a.dead)[0]]
		if i := slices.Index([]rune(a.results), char); i >= 0 && dead != nil {
			return []Keystroke{{Keys: dead}, {Keys: chords[rune(accentBases[i])], Char: char}}
		}
	}
	return []Keystroke{{Char: char}}
}

// IsControlChar reports whether char is one that is not printable, but can be typed as its key.
func IsControlChar(char rune) bool { return controlCharKeys[char] != "" }
