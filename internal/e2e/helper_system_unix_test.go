//go:build unix

package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// killedBySignal is the exit code that package os gives a job that has been killed.
const killedBySignal = -1

// tempVariable names the folder for temporary files.
const tempVariable = "TMPDIR"

// prepareSystem leaves the tests with no display.
func prepareSystem() error {
	return errors.Join(os.Unsetenv("DISPLAY"), os.Unsetenv("WAYLAND_DISPLAY"))
}

// startInOwnGroup starts a command as a terminal does.
func startInOwnGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

func interruptGroup(pid int) error { return syscall.Kill(-pid, syscall.SIGINT) }

func killProcess(pid int) error { return syscall.Kill(pid, syscall.SIGKILL) }

func suspendProcess(pid int) error { return syscall.Kill(pid, syscall.SIGSTOP) }

func resumeProcess(pid int) error { return syscall.Kill(pid, syscall.SIGCONT) }

func makeFIFO(path string) error { return syscall.Mkfifo(path, 0o600) }

// processEnded reports whether a process is gone, or is a zombie that nothing has reaped.
func processEnded(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

func parentOf(t *testing.T, pid int) int {
	t.Helper()
	// The file reads "PID (NAME) STATE PARENT ...".
	stat := readFile(t, fmt.Sprintf("/proc/%d/stat", pid))
	_, afterName, _ := strings.Cut(stat, ") ")
	parent := strings.Fields(afterName)[1]
	return must(strconv.Atoi(parent))(t)
}

// processesUsing returns the pid and command line of each process that has a runtime folder in its environment.
// It ignores errors in reading /proc, because a process may end at any time or belong to another user.
func processesUsing(runtimeDir string) []string {
	setting := []byte(rundir.EnvDir + "=" + runtimeDir + "\x00")
	entries, _ := os.ReadDir("/proc")
	var found []string
	for _, entry := range entries {
		pid := entry.Name()
		if _, err := strconv.Atoi(pid); err != nil {
			continue
		}
		environ, _ := os.ReadFile(filepath.Join("/proc", pid, "environ"))
		if bytes.Contains(environ, setting) {
			command, _ := os.ReadFile(filepath.Join("/proc", pid, "cmdline"))
			found = append(found, fmt.Sprintf("%s %q", pid, command))
		}
	}
	return found
}
