package watchpoint

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
)

// Supported is true on the systems where Start can succeed.
const Supported = true

// Package syscall lacks these.
const (
	ptraceSeize     = 0x4206
	ptraceInterrupt = 0x4207
	// debugRegisters is the offset of u_debugreg in the kernel's struct user.
	debugRegisters = 848
)

// The debug registers 0 to 3 hold the slots' addresses. These two follow them.
const (
	statusRegister  = 6
	controlRegister = 7
)

// Start watches a route in every thread of an idle process, until that process ends. The caller must
// end it, and may wait for it only through osproc.AwaitExit. preferred is nil, or what Missed returned.
func Start(pid int, route watched.Route, preferred []int) (*Watch, error) {
	memory, err := os.Open(fmt.Sprintf("/proc/%d/mem", pid))
	if err != nil {
		return nil, err
	}
	watch := newWatch(route, preferred, memory)
	t := &tracer{pid: pid, watch: watch, targets: watch.targetsAt(watch.Before), armed: map[int]bool{}}
	started := make(chan error)
	go func() {
		// The kernel takes requests only from the thread that attached. The thread ends with this
		// goroutine, which hands a process that a wrapper started back to that.
		runtime.LockOSThread()
		defer func() { _ = memory.Close() }()
		started <- t.attach()
		for t.serve() {
			continue
		}
	}()
	if err := <-started; err != nil {
		return nil, err
	}
	return watch, nil
}

// tracer answers the stops of a process's threads. It belongs to one thread.
type tracer struct {
	pid     int
	watch   *Watch
	targets [slots]target
	// armed has each traced thread, and whether its registers have the targets.
	armed map[int]bool
	// armErr is the last failure to set a thread's registers.
	armErr error
}

func ptrace(request, thread int, address, data uintptr) error {
	_, _, errno := syscall.Syscall6(syscall.SYS_PTRACE, uintptr(request), uintptr(thread), address, data, 0, 0)
	if errno != 0 {
		return os.NewSyscallError("ptrace", errno)
	}
	return nil
}

// attach returns once every thread is armed.
func (t *tracer) attach() error {
	// A thread that is not traced yet may start another, so the list is read until it has nothing new.
	for count := -1; count != len(t.armed); {
		count = len(t.armed)
		if err := t.seizeThreads(); err != nil {
			return err
		}
	}
	for !t.allArmed() {
		if !t.serve() {
			return errors.New("the replay has ended")
		}
	}
	return t.armErr
}

func (t *tracer) seizeThreads() error {
	entries, err := os.ReadDir(fmt.Sprintf("/proc/%d/task", t.pid))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		thread, _ := strconv.Atoi(entry.Name())
		if _, traced := t.armed[thread]; traced {
			continue
		}
		err := ptrace(ptraceSeize, thread, 0, syscall.PTRACE_O_TRACECLONE)
		if err == nil {
			t.disarm(thread)
		}
		// Any other thread may have ended, or have been traced from its start.
		if err != nil && thread == t.pid {
			return err
		}
	}
	return nil
}

func (t *tracer) allArmed() bool {
	for _, armed := range t.armed {
		if !armed {
			return false
		}
	}
	return true
}

// disarm stops a thread whose registers are out of date, as only a stopped thread's can be set.
func (t *tracer) disarm(thread int) {
	t.armed[thread] = false
	_ = ptrace(ptraceInterrupt, thread, 0, 0) // A thread that has ended will say so.
}

// serve answers one stop, and returns false once the process has ended.
func (t *tracer) serve() bool {
	report, err := osproc.PeekTracee()
	switch {
	case err != nil:
		return false
	case report.Stopped:
		t.resume(report)
	case report.Thread == t.pid:
		// The process's own exit is left for whoever waits for it.
		return false
	default:
		_, _ = syscall.Wait4(report.Thread, nil, syscall.WALL, nil) // How a thread has ended does not matter.
		delete(t.armed, report.Thread)
	}
	return true
}

func (t *tracer) resume(stop osproc.Report) {
	thread := stop.Thread
	signal := stop.Signal
	if stop.IsEvent || (signal == syscall.SIGTRAP && t.recordHit(thread)) {
		signal = 0
	}
	if !t.armed[thread] {
		if err := arm(thread, t.targets); err != nil && !errors.Is(err, syscall.ESRCH) {
			t.armErr = fmt.Errorf("the debug registers cannot be set: %w", err)
		}
		t.armed[thread] = true
	}
	_ = syscall.PtraceCont(thread, int(signal)) // A thread that has been killed will say so.
}

// recordHit reports whether a watchpoint has stopped a thread, and moves the watchpoints with the value.
func (t *tracer) recordHit(thread int) bool {
	var status uint64
	_, _, errno := syscall.Syscall6(syscall.SYS_PTRACE, syscall.PTRACE_PEEKUSR, uintptr(thread),
		debugRegister(statusRegister), uintptr(unsafe.Pointer(&status)), 0, 0)
	mask := status & (1<<slots - 1)
	var regs syscall.PtraceRegs
	if errno != 0 || mask == 0 || syscall.PtraceGetRegs(thread, &regs) != nil {
		return false
	}
	_ = setRegister(thread, statusRegister, 0) // The thread has just been read.
	targets := t.watch.record(mask, registers{pc: regs.Rip, stack: regs.Rsp, frame: regs.Rbp})
	if targets == t.targets {
		return true
	}
	t.targets = targets
	t.armed[thread] = false
	for other, armed := range t.armed {
		if armed {
			t.disarm(other)
		}
	}
	return true
}

func debugRegister(number int) uintptr { return uintptr(debugRegisters + 8*number) }

func setRegister(thread, number int, value uint64) error {
	return ptrace(syscall.PTRACE_POKEUSR, thread, debugRegister(number), uintptr(value))
}

// sizeBits has the control register's code for each size of word.
var sizeBits = map[int]uint64{1: 0b00, 2: 0b01, 4: 0b11, 8: 0b10}

func arm(thread int, targets [slots]target) error {
	const onWrite = 0b01
	if err := setRegister(thread, controlRegister, 0); err != nil {
		return err
	}
	var control uint64
	for slot, t := range targets {
		if t.size == 0 {
			continue
		}
		if err := setRegister(thread, slot, t.address); err != nil {
			return err
		}
		control |= 1 << (2 * slot)
		control |= (sizeBits[t.size]<<2 | onWrite) << (16 + 4*slot)
	}
	return setRegister(thread, controlRegister, control)
}
