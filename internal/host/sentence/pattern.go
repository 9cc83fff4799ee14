package sentence

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// A pattern is a sentence with places for a verb's fields. It fits a call that has all of those fields.
//
//	{key}              the field's value
//	{ticks:tick}       a number with its noun, as in "10 ticks"
//	{text:quoted}      the value in quotes
//	{action=hold}      nothing, but the field must have this value
//	[ for {ticks}]     a part that is left out if it does not fit
type pattern string

const quotedStyle = "quoted"

var (
	// part matches an optional part of a pattern, or what lies between two of those.
	part = regexp.MustCompile(`\[[^\]]*\]|[^\[]+`)
	// place captures the field, the sign and the word of a place in a pattern.
	place = regexp.MustCompile(`\{(\w+)([:=]?)(\w*)\}`)
)

// fill returns the pattern's sentence for a call, and the names of the fields that it has said.
func (p pattern) fill(c call) (text string, said []string, fits bool) {
	for _, source := range part.FindAllString(string(p), -1) {
		filled, fields, ok := fillPart(strings.Trim(source, "[]"), c)
		switch {
		case ok:
			text += filled
			said = append(said, fields...)
		case !strings.HasPrefix(source, "["):
			return "", nil, false
		}
	}
	return text, said, true
}

func fillPart(source string, c call) (text string, said []string, fits bool) {
	fits = true
	text = place.ReplaceAllStringFunc(source, func(match string) string {
		groups := place.FindStringSubmatch(match)
		filled, ok := fillPlace(c, groups[1], groups[2], groups[3])
		said = append(said, groups[1])
		fits = fits && ok
		return filled
	})
	return text, said, fits
}

func fillPlace(c call, name, sign, word string) (text string, fits bool) {
	if _, isSet := c.members[name]; !isSet {
		return "", false
	}
	index := slices.IndexFunc(c.verb.Fields, func(f catalog.Field) bool { return f.Name == name })
	value := c.show(c.verb.Fields[index])
	switch {
	case sign == "=":
		return "", value == word
	case sign == "":
		return value, true
	case word == quotedStyle:
		return `"` + strings.ReplaceAll(value, "\n", `\n`) + `"`, true
	case value == "1":
		return "1 " + word, true
	}
	return value + " " + word + "s", true
}
