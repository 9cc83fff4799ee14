package outside

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// checkout is the repository's root, and ebipilot the command built from it.
var (
	checkout, _ = filepath.Abs("../../..")
	ebipilot    string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "ep")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }()
		err = setUp(dir)
	}
	if err != nil {
		panic(err)
	}
	m.Run()
}

// setUp builds the command, and has it work as it does in package e2e, whose cache it shares.
func setUp(dir string) error {
	ebipilot = filepath.Join(dir, "ebipilot")
	if out, err := exec.Command("go", "build", "-C", checkout, "-o", ebipilot, "./cmd/ebipilot").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	caches, err := os.UserCacheDir()
	return errors.Join(err, os.Unsetenv("DISPLAY"), os.Unsetenv("GITHUB_ACTIONS"), os.Setenv("GOFLAGS", "-trimpath -buildvcs=false"),
		os.Setenv("EBIPILOT_RUNTIME_DIR", filepath.Join(dir, "run")), os.Setenv("EBIPILOT_CACHE_DIR", filepath.Join(caches, "ebipilot-tests")))
}

// run returns the output of a command that must exit with code.
func run(t *testing.T, code int, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%v: got %v, want exit code %d:\n%s", command, err, code, out)
	}
	return string(out)
}

// must turns a value and an error into the value, or the end of the test.
func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
