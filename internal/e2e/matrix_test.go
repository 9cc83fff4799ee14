//go:build matrix

package e2e

import "testing"

func init() { everyRelease = true }

// These scripts take minutes or a large download.
func TestCommandInDepth(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/matrix", newestEngine(t))
}
