package osproc

import (
	"errors"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detach gives cmd a hidden console of its own, so that it outlives this process's and is out of reach
// of its Ctrl-C. With no console at all, each console program that it started would open a window.
func Detach(cmd *exec.Cmd) {
	var flags uint32 = windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW
	if mayLeaveJob() {
		// An editor or a terminal may end its job when a command is done.
		flags |= windows.CREATE_BREAKAWAY_FROM_JOB
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags}
}

// Interrupt ends a process from Start, and all that it has started. Windows cannot ask one process to stop.
func Interrupt(p *os.Process) error {
	KillGroup(p.Pid)
	return nil
}

// PassOnInterrupt does nothing, as Windows tells every process of a console by itself.
func PassOnInterrupt(*os.Process) error { return nil }

// Alive reports whether a process with this pid is running.
func Alive(pid int) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return errors.Is(err, windows.ERROR_ACCESS_DENIED)
	}
	defer func() { _ = windows.CloseHandle(process) }()
	// A process that has ended can be opened for as long as anything has a handle of it.
	event, err := windows.WaitForSingleObject(process, 0)
	return err != nil || event != windows.WAIT_OBJECT_0
}
