//go:build unix

package rundir

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOpenMakesTheFolderPrivateButRefusesASharedOne(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(EnvDir, dir)
	for mode, wantErr := range map[os.FileMode]bool{0o755: false, 0o777 | os.ModeSticky: true} {
		if err := os.Chmod(dir, mode); err != nil {
			t.Fatal(err)
		}
		_, err := Open()
		info, _ := os.Stat(dir)
		if private := info.Mode().Perm() == 0o700; (err != nil) != wantErr || private == wantErr {
			t.Errorf("with mode %v: %v, leaving %v", mode, err, info.Mode())
		}
	}
}

func TestOpenRefusesAnotherUsersFolder(t *testing.T) {
	// /usr belongs to root, so root needs a folder of another user's instead.
	dir := "/usr"
	if os.Getuid() == 0 {
		dir = t.TempDir()
		if err := os.Chown(dir, 65534, 65534); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv(EnvDir, dir)
	if _, err := Open(); err == nil || !strings.Contains(err.Error(), "belongs to user") {
		t.Errorf("got %v", err)
	}
}

func TestListenTakesOverOnlyAStaleSocket(t *testing.T) {
	path := filepath.Join(t.TempDir(), "s")
	first, err := Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Listen(path); err == nil {
		t.Error("it took the place of a live socket")
	}
	first.(*net.UnixListener).SetUnlinkOnClose(false)
	_ = first.Close()
	second, err := Listen(path)
	if err != nil {
		t.Fatal(err)
	}
	_ = second.Close()
	_, err = Listen(path + strings.Repeat("x", 200))
	if err == nil || !strings.Contains(err.Error(), "the limit is 103") {
		t.Errorf("a long path gave %v", err)
	}
}
