package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/module"
)

func TestACloneWithGitsWindowsDefaultsHasTheSameFiles(t *testing.T) {
	t.Parallel()
	source, _ := cloneOfCheckout(t)
	clone := t.TempDir()
	run(t, source, nil, "git", "clone", "-q", "-c", "core.autocrlf=true", "-c", "core.eol=crlf", ".", clone)

	namesByFold := map[string]string{}
	for name := range strings.SplitSeq(strings.TrimSuffix(run(t, source, nil, "git", "ls-files", "-z"), "\x00"), "\x00") {
		original := must(os.ReadFile(filepath.Join(checkout, name)))(t)
		if cloned := must(os.ReadFile(filepath.Join(clone, name)))(t); !bytes.Equal(cloned, original) {
			t.Errorf("%s has changed", name)
		}
		// This refuses the names that Windows does.
		noError(t, module.CheckFilePath(name))
		if other, found := namesByFold[strings.ToLower(name)]; found {
			t.Errorf("%s and %s are one file on Windows and macOS", name, other)
		}
		namesByFold[strings.ToLower(name)] = name
	}
}
