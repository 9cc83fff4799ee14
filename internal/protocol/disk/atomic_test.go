package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "sub", "file"), filepath.Join(dir, "link")
	if err := errors.Join(WriteAtomic(file, []byte("old"), 0o640), os.Symlink(file, link), WriteAtomic(link, []byte("new"), 0o600)); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(file)
	info, _ := os.Stat(file)
	entries, _ := os.ReadDir(filepath.Dir(file))
	if string(data) != "new" || info.Mode().Perm() != 0o640 || len(entries) != 1 {
		t.Errorf("got %q with mode %v, among %v", data, info.Mode(), entries)
	}
}

func TestWriteReplacesOnlyFiles(t *testing.T) {
	if err := WriteAtomic(t.TempDir(), nil, 0o600); err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("got %v", err)
	}
}
