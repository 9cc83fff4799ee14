// Package osproc is what differs between platforms in starting and ending processes.
package osproc

import (
	"os"
	"syscall"
)

// Lifetime says what becomes of a process from Start if this one ends first.
type Lifetime int

const (
	// EndsItself is for a process that goes on, at least until it has tidied up.
	EndsItself Lifetime = iota
	// Tied has the system kill it, on Linux and Windows. Linux does so when the thread that has started
	// it ends, so that thread must stay locked to its goroutine until the process is done.
	Tied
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
