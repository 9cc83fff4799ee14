package outside

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

var (
	// checkout is the absolute path of the repository's root.
	checkout, _ = filepath.Abs("../../..")
	// ebipilot is the command, which TestMain builds.
	ebipilot string
)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "ep")
	if err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ebipilot = filepath.Join(dir, "ebipilot")
	if err := buildCommand(ebipilot); err != nil {
		panic(err)
	}
	if err := isolateEnvironment(filepath.Join(dir, "run")); err != nil {
		panic(err)
	}
	m.Run()
}

func buildCommand(output string) error {
	out, err := exec.Command("go", "build", "-C", checkout, "-o", output, "./cmd/ebipilot").CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// isolateEnvironment makes the command work as it does in package e2e, whose cache it shares.
func isolateEnvironment(runtimeDir string) error {
	userCache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	for _, key := range []string{"DISPLAY", "GITHUB_ACTIONS"} {
		if err := os.Unsetenv(key); err != nil {
			return err
		}
	}
	settings := map[string]string{
		"GOFLAGS":              "-trimpath -buildvcs=false",
		"EBIPILOT_RUNTIME_DIR": runtimeDir,
		"EBIPILOT_CACHE_DIR":   filepath.Join(userCache, "ebipilot-tests"),
	}
	for key, value := range settings {
		if err := os.Setenv(key, value); err != nil {
			return err
		}
	}
	return nil
}

// run returns the output of a command that must exit with code.
func run(t testing.TB, code int, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code {
		t.Fatalf("%v: got %v, want exit code %d:\n%s", command, err, code, out)
	}
	return string(out)
}

// installPackages installs a folder's npm packages, unless they are there.
func installPackages(t testing.TB, dir string) {
	t.Helper()
	if _, err := os.Stat(filepath.Join(dir, "node_modules", ".package-lock.json")); err != nil {
		run(t, 0, dir, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	}
}

// must gives the value of a call that must succeed, as in must(os.Stat(path))(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		noError(t, err)
		return value
	}
}

func noError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
