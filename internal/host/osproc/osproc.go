// Package osproc is what differs between platforms in starting and ending processes.
package osproc

import (
	"os"
	"syscall"
)

// Kill ends one process, if it exists.
func Kill(pid int) {
	if p, err := os.FindProcess(pid); err == nil {
		_ = p.Kill()
		_ = p.Release()
	}
}

// Signal returns the signal that ended a process, or 0.
func Signal(state *os.ProcessState) syscall.Signal {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return status.Signal()
	}
	return 0
}
