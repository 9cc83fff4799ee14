package expr

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Each scan function reads something from the start of a text, and returns the rest.

// isNameRune accepts the characters of a name in a condition, where others are operators.
func isNameRune(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// isAnyRune accepts the characters of a name in a path that stands alone.
func isAnyRune(rune) bool { return true }

// scanPath reads a path. inName says which characters a name may hold without a
// backslash; "." and "[" end a name whatever it says.
func scanPath(text string, inName func(rune) bool) (path Path, rest string, err error) {
	switch {
	case strings.HasPrefix(text, "@"):
		path.Exporter, rest, err = scanName(text[1:], inName)
		if err != nil {
			return Path{}, "", err
		}
	case strings.HasPrefix(text, "["):
		rest = text
	default:
		// The first name is given the dot that every other name has.
		rest = "." + text
	}
	for {
		var segment string
		var selector *Selector
		switch {
		case strings.HasPrefix(rest, "."):
			segment, rest, err = scanName(rest[1:], inName)
		case strings.HasPrefix(rest, "["):
			segment, selector, rest, err = scanIndex(rest[1:])
		default:
			return path, rest, nil
		}
		if err != nil {
			return Path{}, "", err
		}
		path = path.with(segment, selector)
	}
}

// scanName reads a name, and takes out its backslashes.
func scanName(text string, inName func(rune) bool) (name, rest string, err error) {
	var b strings.Builder
	escaped := false
	for i, r := range text {
		if !escaped && r == '\\' {
			escaped = true
			continue
		}
		endsName := r == '.' || r == '[' || !inName(r)
		if endsName && !escaped {
			rest = text[i:]
			break
		}
		escaped = false
		b.WriteRune(r)
	}
	switch {
	case escaped:
		return "", "", errors.New("it ends with a backslash")
	case b.Len() == 0 && rest == "":
		return "", "", errors.New("a name is missing at the end")
	case b.Len() == 0:
		return "", "", fmt.Errorf("a name is missing before %q", rest)
	}
	return b.String(), rest, nil
}

// scanIndex reads what follows "[", up to and including the "]". selector is nil for a plain number or string.
func scanIndex(text string) (segment string, selector *Selector, rest string, err error) {
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	if segment, rest, ok := scanPlainIndex(text); ok {
		return segment, nil, rest, nil
	}
	if !strings.Contains(text, "]") {
		return "", nil, "", errors.New(`a "]" is missing`)
	}
	selector, rest, err = scanSelector(text)
	if err != nil {
		return "", nil, "", err
	}
	return text[:len(text)-len(rest)-len("]")], selector, rest, nil
}

// scanPlainIndex reads a number or a quoted key, if a "]" comes right after it.
func scanPlainIndex(text string) (segment, rest string, ok bool) {
	if startsQuoted(text) {
		key, rest, err := scanQuoted(text)
		rest, closed := strings.CutPrefix(strings.TrimLeftFunc(rest, unicode.IsSpace), "]")
		return key, rest, err == nil && closed
	}
	index, rest, closed := strings.Cut(text, "]")
	index = strings.TrimSpace(index)
	_, err := strconv.ParseFloat(index, 64)
	return index, rest, err == nil && closed
}

func startsQuoted(text string) bool {
	return text != "" && strings.ContainsRune("\"'`", rune(text[0]))
}

// scanQuoted reads a Go string literal. Single quotes also make a string,
// taken as it stands, which spares escaping inside JSON.
func scanQuoted(text string) (value, rest string, err error) {
	if text[0] == '\'' {
		value, rest, closed := strings.Cut(text[1:], "'")
		if !closed {
			return "", "", badString(text)
		}
		return value, rest, nil
	}
	literal, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", badString(text)
	}
	value, err = strconv.Unquote(literal)
	return value, text[len(literal):], err
}

func badString(text string) error {
	return fmt.Errorf("the string %s is not closed or has a bad escape", text)
}
