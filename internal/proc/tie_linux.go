package proc

import (
	"os/exec"
	"syscall"
)

// Tie has the kernel kill a detached cmd when the thread that starts it ends.
// That thread must stay locked to its goroutine until cmd is done.
func Tie(cmd *exec.Cmd) { cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL }
