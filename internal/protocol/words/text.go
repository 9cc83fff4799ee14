package words

import (
	"fmt"
	"strings"
	"unicode"
)

// MaxMessage is how many characters of an error's message are kept. A message may quote
// input, or a panic's value, of any size.
const MaxMessage = 20_000

// maxListed is how many names JoinNames spells out.
const maxListed = 20

// Count returns a number with its noun, as in "1 tick" and "2 ticks".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// JoinNames joins names with commas. It ends a long list with a count, as in "and 5 more".
func JoinNames(names []string) string { return JoinFirst(names, maxListed) }

// JoinFirst is JoinNames that spells out at most limit names.
func JoinFirst(names []string, limit int) string {
	if len(names) <= limit {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:limit], ", "), len(names)-limit)
}

// Clip returns the first limit characters of text, followed by "…" if there were more.
func Clip(text string, limit int) string {
	kept := 0
	for offset := range text {
		if kept >= limit {
			return text[:offset] + "…"
		}
		kept++
	}
	return text
}

// Printable makes text safe to print on a terminal. It writes control characters other
// than newline and tab, and characters that change the direction of text, as \uXXXX, which
// is also valid inside a JSON string. Bytes that are not UTF-8 become U+FFFD.
func Printable(text string) string {
	var b strings.Builder
	b.Grow(len(text))
	for _, r := range text {
		if needsEscape(r) {
			fmt.Fprintf(&b, `\u%04x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// PrintableLine is Printable for text that must stay on one line, such as a name.
func PrintableLine(text string) string { return strings.ReplaceAll(Printable(text), "\n", `\u000a`) }

func needsEscape(r rune) bool {
	if r == '\n' || r == '\t' {
		return false
	}
	bidiOverride := r >= '\u202a' && r <= '\u202e'
	bidiIsolate := r >= '\u2066' && r <= '\u2069'
	return unicode.IsControl(r) || bidiOverride || bidiIsolate
}
