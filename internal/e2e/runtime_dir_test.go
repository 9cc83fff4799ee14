package e2e

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// impossiblePID is above the largest pid that Linux gives out.
const impossiblePID = 1<<22 + 1

// leaveStaleSocket leaves a socket that nothing listens on, as a killed process does.
func leaveStaleSocket(t *testing.T, path string) {
	t.Helper()
	listener := must(net.ListenUnix("unix", &net.UnixAddr{Net: "unix", Name: path}))(t)
	listener.SetUnlinkOnClose(false)
	noError(t, listener.Close())
}

// startBystander starts a process that is not a game, to stand for one that has been given a dead game's pid.
// The test fails if the process does not outlive it.
func startBystander(t *testing.T) (pid int) {
	t.Helper()
	cmd := exec.Command("sleep", "3600")
	noError(t, cmd.Start())
	t.Cleanup(func() {
		if processEnded(cmd.Process.Pid) {
			t.Error("the process that has the dead game's pid was killed")
		}
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	return cmd.Process.Pid
}

func TestReusedPIDIsNotTakenForAGame(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	dir := rundir.Dir(sh.runtime)
	pid := startBystander(t)
	leaveStaleSocket(t, dir.Socket(pid))
	noError(t, dir.Save(rundir.Record{PID: pid, Socket: dir.Socket(pid), Owner: rundir.OwnerNone}))

	sh.start("exit", "--pid", strconv.Itoa(pid)).wantExit(3, fmt.Sprint("no game has pid ", pid))
	sh.wantNoLeftovers()
}

func TestNewGameReplacesAStaleSocket(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	socket := filepath.Join(sh.runtime, "reused.sock")
	leaveStaleSocket(t, socket)
	sh.start("ping", "--socket", socket).wantExit(3, "no game is listening on "+socket)
	sh.launch("--socket", socket, gameBinary(t, newestEngine(t), "probe"))

	// The record of the socket's last user must not be taken for a second game.
	oldPID := startBystander(t)
	noError(t, rundir.Dir(sh.runtime).Save(rundir.Record{PID: oldPID, Socket: socket, Owner: rundir.OwnerNone}))
	sh.start("exit", "--pid", strconv.Itoa(oldPID)).wantExit(3, "no game has pid")
	sh.start("exit").wantExit(0)
	sh.wantNoLeftovers()
}

func TestStaleSocketWithoutARecordGoesAndTheUsersFilesStay(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	dir := rundir.Dir(sh.runtime)
	leaveStaleSocket(t, dir.Socket(impossiblePID))
	// These are plain files whose names look like ebipilot's.
	usersFiles := []string{
		filepath.Join(sh.runtime, "2026-12.log"),
		filepath.Join(sh.runtime, fmt.Sprintf("ep%d-1.txt", impossiblePID)),
		dir.Socket(impossiblePID + 1),
	}
	for _, path := range usersFiles {
		writeFile(t, path, "")
	}

	sh.start("list").wantExit(0, "no games")
	for _, path := range usersFiles {
		noError(t, os.Remove(path)) // This fails if ebipilot has removed the file.
	}
	sh.wantNoLeftovers()
}

// findOnlyGame finds the shell's game as the exit command does, and returns the rest of that command's work.
func findOnlyGame(t *testing.T, sh *shell) (exit func() error) {
	t.Helper()
	games := must(process.Games(rundir.Dir(sh.runtime)))(t)
	return func() error {
		_, err := games[0].Exit(t.Context(), rpc.DefaultDeadline)
		return err
	}
}

func TestExitForgetsAGameThatDiesOnceItIsFound(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := sh.launch(gameBinary(t, newestEngine(t), "probe"))
	exit := findOnlyGame(t, sh)
	osproc.Kill(game.PID)
	if err := exit(); err == nil || !strings.Contains(err.Error(), "signal: killed") {
		t.Errorf("exit says %v", err)
	}
	sh.wantNoLeftovers()
}

// anotherUsersDir returns a folder that the user who runs the tests does not own.
func anotherUsersDir(t *testing.T) string {
	t.Helper()
	if os.Getuid() != 0 {
		return "/usr"
	}
	const nobody = 65534
	dir := shortTempDir(t)
	noError(t, os.Chown(dir, nobody, nobody))
	return dir
}

func TestUnusableRuntimeFolder(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	probe := gameBinary(t, newestEngine(t), "probe")
	tooLong := sh.path(strings.Repeat("x", 100))
	tests := []struct{ dir, message string }{
		{dir: anotherUsersDir(t), message: "it belongs to user"},
		{dir: tooLong, message: "the limit is 103"},
		{dir: sh.write("file", ""), message: "not a directory"},
	}
	for _, test := range tests {
		// Two of the paths cannot be listed, which counts as having no entries.
		before, _ := os.ReadDir(test.dir)
		sh.command = []string{"env", rundir.EnvDir + "=" + test.dir, "ebipilot"}
		sh.start("launch", probe).wantExit(3, test.message, "set EBIPILOT_RUNTIME_DIR")
		noError(t, waitForNoProcesses(test.dir))
		if after, _ := os.ReadDir(test.dir); len(after) != len(before) {
			t.Errorf("%s has %v", test.dir, after)
		}
	}

	sh.command = []string{"ebipilot"}
	sh.start("launch", "--socket", tooLong, probe).wantExit(3, "the limit is 103")
	sh.start("ping", "--socket", tooLong).wantExit(3, "the limit is 103")
	sh.wantNoLeftovers()
}
