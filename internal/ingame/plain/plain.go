// Package plain keeps text from a game or a file from acting on a terminal.
package plain

import (
	"fmt"
	"strings"
	"unicode"
)

// Text spells out control characters other than newline and tab, in a form
// that JSON accepts inside a string. Bytes that are not UTF-8 become U+FFFD.
func Text(s string) string {
	var b strings.Builder
	b.Grow(len(s))
	for _, r := range s {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}
