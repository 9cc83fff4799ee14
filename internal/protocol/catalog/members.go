package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"
)

// Member is a name with its JSON value: a flag, or a member of an object.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Members splits a JSON object into its members, in order and with repeated names kept.
// Empty text, null and an empty list have no members.
//
// It scans the text itself because json.Decoder takes three times as long, and a
// timeline has thousands of objects.
func Members(object json.RawMessage) ([]Member, error) {
	text := bytes.TrimSpace(object)
	if len(text) == 0 || string(text) == "null" || string(text) == "[]" {
		return nil, nil
	}
	if text[0] != '{' || !json.Valid(text) {
		return nil, errors.New("params must be an object")
	}
	var members []Member
	rest := bytes.TrimSpace(text[1:])
	for len(rest) > 0 && rest[0] != '}' {
		var name, value json.RawMessage
		name, rest = cutValue(rest)
		value, rest = cutValue(rest)
		members = append(members, Member{Name: unquote(name), Value: value})
	}
	return members, nil
}

// cutValue cuts the next name or value off the remainder of a valid JSON object. It
// drops the colon, comma or closing brace that follows the value.
func cutValue(text []byte) (value, rest []byte) {
	depth := 0
	inString := false
	for i := 0; ; i++ {
		c := text[i]
		switch {
		case inString && c == '\\':
			i++ // The escaped character cannot end the string.
		case c == '"':
			inString = !inString
		case inString:
			// Punctuation means nothing inside a string.
		case depth == 0 && (c == ':' || c == ',' || c == '}'):
			// Clipping keeps an append to the value from overwriting the rest.
			value = slices.Clip(bytes.TrimSpace(text[:i]))
			return value, text[i+1:]
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
}

// unquote returns the text of a valid JSON string. It avoids the decoder where there
// is nothing to decode.
func unquote(quoted []byte) string {
	if !bytes.ContainsRune(quoted, '\\') && utf8.Valid(quoted) {
		return string(quoted[1 : len(quoted)-1])
	}
	var text string
	_ = json.Unmarshal(quoted, &text) // A valid string always decodes.
	return text
}
