package report

import (
	"strings"
	"unicode"
)

// Command returns words as a line for a POSIX shell, which will take each as it is.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		special := func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-./=:,@+", r)
		}
		if quoted[i] = word; word == "" || strings.ContainsFunc(word, special) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
