package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Names has conditions by the names that a project has given them, each with no name left in it.
type Names map[string]string

// reservedNames have a meaning of their own in a condition.
var reservedNames = []string{"true", "false", "nil", "null", "it"}

// CheckNew refuses a name that is taken, or that could not stand in a condition.
func (n Names) CheckNew(name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	_, taken := n[name]
	switch {
	case name == "" || unicode.IsDigit(first) || wordAt(name) != name:
		return fmt.Errorf("%q cannot name a condition; use letters, digits and _, as in boss_dead", name)
	case slices.Contains(reservedNames, name):
		return fmt.Errorf("%q cannot name a condition, as it has a meaning in one", name)
	case taken:
		return fmt.Errorf("%s is given twice", name)
	}
	return nil
}

// Define adds a condition, which may use the names before it. So no name can lead back to itself.
func (n Names) Define(name, condition string) error {
	if isPrefixed(strings.TrimSpace(condition)) {
		return errors.New(`a named condition cannot start with "state:" or "custom:", as those do not combine with others`)
	}
	parsed, err := ParseCondition(n.Expand(condition))
	if err != nil {
		return err
	}
	n[name] = parsed.Text
	return nil
}

// Expand writes out each name that stands alone in a condition: not in a string, a longer path or a call.
func (n Names) Expand(condition string) string {
	trimmed := strings.TrimSpace(condition)
	if whole, ok := n[trimmed]; ok {
		return whole
	}
	if isPrefixed(trimmed) {
		return condition
	}
	var expanded strings.Builder
	previous := ""
	for rest := condition; rest != ""; {
		token := tokenAt(rest)
		rest = rest[len(token):]
		definition, isName := n[token]
		if isName && standsAlone(previous, rest) {
			token = "(" + definition + ")"
		}
		expanded.WriteString(token)
		previous = token
	}
	return expanded.String()
}

// standsAlone reports whether a word is a whole operand, given the token before it and the text after it.
func standsAlone(previous, rest string) bool {
	continuesPath := previous == "." || previous == "@" || strings.HasPrefix(previous, `\`)
	startsPath := strings.IndexAny(rest, `.[\`) == 0
	isCall := strings.HasPrefix(strings.TrimSpace(rest), "(")
	return !continuesPath && !startsPath && !isCall
}

// tokenAt returns the string, the word or the character that starts text. A backslash goes with the next character.
func tokenAt(text string) string {
	if startsQuoted(text) {
		_, rest, _ := scanQuoted(text) // A bad string is all of text, for the parser to refuse.
		return text[:len(text)-len(rest)]
	}
	if word := wordAt(text); word != "" {
		return word
	}
	rest := strings.TrimPrefix(text, `\`)
	_, size := utf8.DecodeRuneInString(rest)
	return text[:len(text)-len(rest)+size]
}

func wordAt(text string) string { return text[:len(text)-len(strings.TrimLeftFunc(text, isNameRune))] }
