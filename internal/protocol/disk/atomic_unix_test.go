//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "sub", "file")
	link := filepath.Join(dir, "link")
	check(t, WriteAtomic(file, []byte("old"), 0o640))
	check(t, os.Symlink(file, link))
	check(t, WriteAtomic(link, []byte("new"), 0o600))

	data, err := os.ReadFile(file)
	check(t, err)
	info, err := os.Stat(file)
	check(t, err)
	entries, err := os.ReadDir(filepath.Dir(file))
	check(t, err)
	if string(data) != "new" || info.Mode().Perm() != 0o640 || len(entries) != 1 {
		t.Errorf("got %q with mode %v, among %v", data, info.Mode(), entries)
	}
}
