package report

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

var (
	escapeMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// OnGitHub reports whether this runs in GitHub Actions.
func OnGitHub() bool { return os.Getenv("GITHUB_ACTIONS") == "true" }

// Annotation returns the workflow command that puts a failure at its line in a pull request.
func (t Test) Annotation() string {
	file := t.File
	if absolute, err := filepath.Abs(file); err == nil {
		if inside, err := filepath.Rel(os.Getenv("GITHUB_WORKSPACE"), absolute); err == nil && filepath.IsLocal(inside) {
			file = inside
		}
	}
	return fmt.Sprintf("::error file=%s,line=%d,title=%s::%s", escapeProperty.Replace(words.Printable(filepath.ToSlash(file))), max(t.Line, 1),
		escapeProperty.Replace(words.Printable(t.Name)), escapeMessage.Replace(words.Printable(t.Error.Message)))
}

// Inert returns the workflow commands between which GitHub Actions takes nothing
// for one, as it otherwise would what a game prints.
func Inert() (begin, end string) {
	token := rand.Text()
	return "::stop-commands::" + token, "::" + token + "::"
}
