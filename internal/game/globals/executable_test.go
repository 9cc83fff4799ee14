package globals

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// putFile puts a new file at path, as a build does.
func putFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path+".new", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Rename(path+".new", path); err != nil {
		t.Fatal(err)
	}
}

func wantToRead(t *testing.T, open opener, want string) {
	t.Helper()
	file, err := open()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if got, err := io.ReadAll(io.NewSectionReader(file, 0, 100)); string(got) != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func TestARememberedProgramIsRefusedAfterItIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	putFile(t, path, "old")
	wantToRead(t, rememberFile(path), "old")

	open := rememberFile(path)
	putFile(t, path, "new")
	if _, err := executableDWARF(open); err == nil || !strings.Contains(err.Error(), "has been replaced since") {
		t.Errorf("got %v", err)
	}
}
