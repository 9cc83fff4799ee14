//go:build unix

package globals

import (
	"path/filepath"
	"testing"
)

func TestAHeldProgramIsReadAfterItIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	putFile(t, path, "old")
	open := holdFile(path)
	putFile(t, path, "new")
	wantToRead(t, open, "old")
	// Variables and closures each read it.
	wantToRead(t, open, "old")
}
