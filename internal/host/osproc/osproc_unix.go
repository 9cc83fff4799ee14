//go:build unix

package osproc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// Detach makes cmd a session of its own, which outlives the terminal, is out
// of reach of its Ctrl-C, and can be killed whole.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// Start starts cmd. Release must follow its end.
func Start(cmd *exec.Cmd, lifetime Lifetime) error {
	if lifetime == Tied {
		tie(cmd)
	}
	return cmd.Start()
}

// Release does nothing, as only Windows keeps anything for a process from Start.
func Release(int) {}

// Interrupt asks a process from Start to stop, and to stop what it has started.
func Interrupt(p *os.Process) error { return p.Signal(os.Interrupt) }

// PassOnInterrupt tells a child that this process has been asked to stop.
func PassOnInterrupt(p *os.Process) error { return p.Signal(os.Interrupt) }

// KillGroup kills a process that was detached, and all that it has started.
func KillGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }

// Alive reports whether a process with this pid exists.
func Alive(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }
