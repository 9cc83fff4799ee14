//go:build matrix

package e2e

import "testing"

func init() {
	everyRelease = true
	libraryEngines = []string{"v2.0.8", "v2.2.7", "v2.4.18", "v2.8.8", "v2.10.6"}
}

// These scripts take minutes or a large download.
func TestCommandInDepth(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/matrix", newestEngine(t))
}
