package report

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// These escape the parts of a GitHub Actions workflow command.
var (
	messageEscaper  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscaper = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// OnGitHub reports whether this process runs in GitHub Actions.
func OnGitHub() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// maxAnnotations is how many errors GitHub shows for one step. It drops the rest without a word.
const maxAnnotations = 10

// Annotations returns the workflow commands for some failures. If there are too many, the last names the rest.
func Annotations(failures []Test) []string {
	shown := len(failures)
	if shown > maxAnnotations {
		shown = maxAnnotations - 1
	}
	var commands, rest []string
	for _, test := range failures[:shown] {
		commands = append(commands, test.annotation())
	}
	for _, test := range failures[shown:] {
		rest = append(rest, test.Name)
	}
	if rest == nil {
		return commands
	}
	const longestList = 4000
	names := words.Clip(words.Printable(strings.Join(rest, "\n")), longestList)
	summary := fmt.Sprintf("::error title=%d more tests failed::%s", len(rest), messageEscaper.Replace(names))
	return append(commands, summary)
}

// annotation returns the workflow command that puts a failure at its line in a pull request.
func (t Test) annotation() string {
	path := filepath.ToSlash(pathInWorkspace(t.File))
	file := propertyEscaper.Replace(words.Printable(path))
	title := propertyEscaper.Replace(words.Printable(t.Name))
	message := messageEscaper.Replace(words.Printable(t.Error.Message))
	return fmt.Sprintf("::error file=%s,line=%d,title=%s::%s", file, max(t.Line, 1), title, message)
}

// pathInWorkspace returns a path relative to the checked-out repository, which is how GitHub matches it to a file.
// A path outside the repository is returned as it is.
func pathInWorkspace(path string) string {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	relative, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}

// Inert returns two workflow commands. Between them GitHub Actions obeys no others, so a game's output cannot give any.
func Inert() (begin, end string) {
	token := rand.Text()
	return "::stop-commands::" + token, "::" + token + "::"
}
