//go:build unix

package osproc

import (
	"errors"
	"os/exec"
	"syscall"
)

// Detach makes cmd a session of its own, which outlives the terminal, is out
// of reach of its Ctrl-C, and can be killed whole.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// KillGroup kills a process that was detached, and all that it has started.
func KillGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }

// Alive reports whether a process with this pid exists.
func Alive(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
