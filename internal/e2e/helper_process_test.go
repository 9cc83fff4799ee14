package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// newCommand returns a command that is killed when the test ends. It has env on top of the test's environment.
func newCommand(t testing.TB, dir string, env []string, command ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	return cmd
}

// run returns the standard output of a command that must succeed.
func run(t testing.TB, dir string, env []string, command ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := newCommand(t, dir, env, command...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, out, &stderr)
	}
	return string(out)
}

// runFailing returns both outputs of a command that must fail.
func runFailing(t testing.TB, dir string, env []string, command ...string) string {
	t.Helper()
	out, err := newCommand(t, dir, env, command...).CombinedOutput()
	if err == nil {
		t.Fatalf("%s should have failed:\n%s", strings.Join(command, " "), out)
	}
	return string(out)
}

// waitForNoProcesses waits until no process uses a runtime folder, and returns an error if some stay.
func waitForNoProcesses(runtimeDir string) error {
	var left []string
	realtime.Poll(testTimeout, 5*time.Millisecond, func() bool {
		left = processesUsing(runtimeDir)
		return len(left) == 0
	})
	if len(left) > 0 {
		return fmt.Errorf("still running: %v", left)
	}
	return nil
}

// killGames kills the games that a test has left running in its own runtime folder, and removes the folder.
func killGames(dir rundir.Dir) {
	records, _ := dir.Records()
	for _, record := range records {
		if record.End != nil || !rundir.Listening(record.Socket) {
			continue
		}
		osproc.Kill(record.PID)
		ownerHasLeft := func() bool { return !rundir.Listening(record.OwnerSocket) }
		realtime.Poll(testTimeout, time.Millisecond, ownerHasLeft)
	}
	_ = os.RemoveAll(string(dir))
}

// wantGameGone waits for a game to end, and checks that it has left no file in its runtime folder and no process.
func wantGameGone(t testing.TB, pid int, runtimeDir string) {
	t.Helper()
	eventually(t, "the game has ended", func() bool { return processEnded(pid) })
	noError(t, checkNoFiles(runtimeDir))
	noError(t, waitForNoProcesses(runtimeDir))
}
