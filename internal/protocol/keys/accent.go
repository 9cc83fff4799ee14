package keys

import (
	"slices"
	"strings"
)

// accentBases has the characters that a dead key can be followed by.
const accentBases = " aeiouyAEIOUY"

// accent describes a dead key.
type accent struct {
	// dead is the key's character in a chart, and label is the engine's name for the key.
	dead, label string
	// results has what each of accentBases becomes.
	results string
}

var accents = []accent{
	{dead: deadGrave, label: "`", results: "`àèìòùỳÀÈÌÒÙỲ"},
	{dead: deadAcute, label: "´", results: "'áéíóúýÁÉÍÓÚÝ"},
	{dead: deadCircumflex, label: "^", results: "^âêîôûŷÂÊÎÔÛŶ"},
	{dead: deadDiaeresis, label: "¨", results: `"äëïöüÿÄËÏÖÜŸ`},
}

// accentOf returns the accent that char stands for, or nil if char is not a dead key's.
func accentOf(char rune) *accent {
	i := slices.IndexFunc(accents, func(a accent) bool { return a.dead == string(char) })
	if i < 0 {
		return nil
	}
	return &accents[i]
}

// Accents applies dead keys to the characters that follow them. The zero value has no accent waiting.
type Accents struct{ waiting *accent }

// Next is given the result of Layout.Char for each key press, and returns what the game gets, or 0 for nothing.
// As on X11, a character that cannot take the accent is lost with it.
func (a *Accents) Next(char rune) rune {
	if char == 0 {
		return 0
	}
	waiting := a.waiting
	pressed := accentOf(char)
	a.waiting = nil
	switch {
	case waiting == nil && pressed == nil:
		return char
	case waiting == nil:
		a.waiting = pressed
		return 0
	case waiting == pressed:
		return []rune(pressed.label)[0]
	}
	i := strings.IndexRune(accentBases, char)
	if i < 0 {
		return 0
	}
	return []rune(waiting.results)[i]
}
