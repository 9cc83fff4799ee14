package osproc

import (
	"cmp"
	"os/exec"
	"syscall"
)

// Tie has the kernel kill cmd when the thread that starts it ends.
// That thread must stay locked to its goroutine until cmd is done.
func Tie(cmd *exec.Cmd) {
	cmd.SysProcAttr = cmp.Or(cmd.SysProcAttr, &syscall.SysProcAttr{})
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
}
