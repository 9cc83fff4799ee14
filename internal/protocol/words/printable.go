package words

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable spells out control characters other than newline and tab, and those that
// reverse what follows them, in a form that JSON accepts inside a string.
// Bytes that are not UTF-8 become U+FFFD.
func Printable(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range s {
		if unicode.IsControl(r) && r != '\n' && r != '\t' || r >= '\u202a' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
