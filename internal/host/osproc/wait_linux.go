package osproc

import (
	"syscall"
	"time"
	"unsafe"
)

// Package syscall lacks these.
const (
	anyChild    = 0
	childByPID  = 1
	codeTrapped = 4
)

// childInfo is the kernel's siginfo_t, as waitid fills it.
type childInfo struct {
	_, _, code int32
	// What follows is aligned as a pointer is.
	_              [0]uintptr
	pid, _, status int32
	_              [104]byte
}

// Report is a thread's end, or its stop for its tracer.
type Report struct {
	Thread  int
	Stopped bool
	// Signal is what has stopped it. IsEvent is true if that is ptrace's own doing, and no signal was sent.
	Signal  syscall.Signal
	IsEvent bool
}

// peek waits for a child to end, or to stop for its tracer, and leaves that to be waited for again.
func peek(kind, id, options int) (Report, error) {
	options |= syscall.WEXITED | syscall.WNOWAIT
	for {
		var info childInfo
		_, _, errno := syscall.Syscall6(syscall.SYS_WAITID,
			uintptr(kind), uintptr(id), uintptr(unsafe.Pointer(&info)), uintptr(options), 0, 0)
		if errno == 0 {
			return Report{
				Thread:  int(info.pid),
				Stopped: info.code == codeTrapped,
				Signal:  syscall.Signal(info.status & 0xff),
				IsEvent: info.status>>8 != 0,
			}, nil
		}
		if errno != syscall.EINTR {
			return Report{}, errno
		}
	}
}

// AwaitExit returns once a child has ended, and leaves its status for exec.Cmd.Wait. On its own, that
// would take a stop under ptrace for the end.
func AwaitExit(pid int) {
	for {
		if report, err := peek(childByPID, pid, 0); err != nil || !report.Stopped {
			return
		}
		// The stop is reported until the tracer lets the thread go on.
		time.Sleep(time.Millisecond)
	}
}

// PeekTracee waits until a thread that the calling thread traces has stopped or ended. It fails if there is none.
func PeekTracee() (Report, error) {
	// These flags leave out the processes that this one has started, unless this thread traces them.
	const tracedOnly = syscall.WCLONE | syscall.WNOTHREAD
	var options uint32 = tracedOnly
	return peek(anyChild, 0, int(options))
}
