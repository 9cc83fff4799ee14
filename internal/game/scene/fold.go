package scene

import (
	"strings"
	"unicode"
)

// fold returns text as a user would type it: with plain quotes, dots and hyphens, and with
// one plain space for each run of any spaces.
func fold(text string) string {
	var plain strings.Builder
	plain.Grow(len(text))
	afterSpace := false
	for _, r := range text {
		r = plainRune(r)
		if r == invisible || r == ' ' && afterSpace {
			continue
		}
		afterSpace = r == ' '
		plain.WriteRune(r)
	}
	return strings.ReplaceAll(plain.String(), "…", "...")
}

// invisible is what plainRune makes of a character that only guides the breaking of lines.
const invisible rune = -1

func plainRune(r rune) rune {
	switch r {
	case '‘', '’', '‚', '‛', 'ʼ':
		return '\''
	case '“', '”', '„', '‟':
		return '"'
	case '\u2010', '\u2011':
		return '-'
	case '\u00ad', '\u200b', '\u2060', '\ufeff':
		return invisible
	}
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}
