package report

import (
	"regexp"
	"runtime"
	"strings"

	"al.essio.dev/pkg/shellescape"
)

// Command returns a line that this system's shell splits into these words.
func Command(words ...string) string {
	if runtime.GOOS == "windows" {
		return powerShellCommand(words)
	}
	return shellescape.QuoteCommand(words)
}

var (
	// bareWord matches what PowerShell and cmd both take as it is. PowerShell would split a word
	// such as -test.v at its dot, and reads one with a comma as a list.
	bareWord = regexp.MustCompile(`^(-[a-zA-Z]+|--[\w./\\:=+-]*|[\w./\\][\w./\\:=+-]*)$`)
	// quotableWord matches what both take as it is between double quotes.
	quotableWord = regexp.MustCompile("^[^\"“”„$`%!\\pC]*[^\"“”„$`%!\\pC\\\\]$")
	// singleQuote matches all that PowerShell takes for one.
	singleQuote = regexp.MustCompile(`['‘’‚‛]`)
)

// powerShellCommand returns a line that also suits cmd, unless a word has a character that either expands.
func powerShellCommand(words []string) string {
	var quoted []string
	for _, word := range words {
		switch {
		case bareWord.MatchString(word):
			quoted = append(quoted, word)
		case quotableWord.MatchString(word):
			quoted = append(quoted, `"`+word+`"`)
		default:
			quoted = append(quoted, "'"+singleQuote.ReplaceAllString(word, "$0$0")+"'")
		}
	}
	return strings.Join(quoted, " ")
}
