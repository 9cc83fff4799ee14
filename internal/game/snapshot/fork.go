//go:build linux && amd64 && !race && !asan && !msan

package snapshot

import (
	"sync/atomic"
	"syscall"
	"unsafe"
)

// This file runs while the other threads are stopped, any of which may hold one of the runtime's locks.
// So it must never enter the runtime: it allocates nothing, stores no pointer, and has only nosplit
// functions, which neither grow the stack nor let the goroutine be preempted. A forker is on the
// heap, where its fields do not move.

const (
	maxThreads = 1024
	// stopSignal is the one that the C library keeps for cancelling threads. So it lets no thread block it,
	// not even Mesa's, which block all that they can.
	stopSignal = 32
	// The threads have stopPolls times stopPollNanoseconds to stop, and the time that the polls take.
	stopPolls           = 40_000
	stopPollNanoseconds = 50_000
)

// These are the kernel's constants that package syscall lacks.
const (
	sigSetMask     = 2
	sigIgnore      = 1
	sigSetSize     = 8
	saSigInfo      = 0x4
	saRestorer     = 0x4000000
	saOnStack      = 0x8000000
	saRestart      = 0x10000000
	futexWake      = 129
	clockMonotonic = 1
	sigEventNone   = 1
	seekStart      = 0
	seekCurrent    = 1
)

// thread is what the signal's handler notes of a thread.
type thread struct {
	// context is the address of the saved registers, and tls the thread pointer.
	context, tls uintptr
	// exitWord is the address that the kernel clears when the thread ends, for pthread_join.
	exitWord uintptr
	id       uintptr
	// runtimeID is the address of the Go runtime's copy of id, or 0 for a thread of C's.
	runtimeID uintptr
}

// The signal's handler uses these.
var (
	threads [maxThreads]thread
	// claimed counts the threads that have begun to fill in an element, and stopped those that have finished.
	claimed, stopped uint32
	// round changes to let the threads go on.
	round uint32
)

// sys makes a system call. It returns the negated errno for a failure.
func sys(number, a, b, c, d uintptr) int

// handlerAddress returns the address of the signal's handler.
func handlerAddress() uintptr

// ownRuntimeID returns the calling thread's runtimeID.
func ownRuntimeID() uintptr

// replaceWord changes the word at an address, if it has the old value.
func replaceWord(address, old, replacement uintptr) bool

// startThread starts a thread that waits for the round to change, and then goes on as a stopped one would.
func startThread(context, tls, exitWord uintptr, round uint32) int

type outcome int

const (
	// taken is also the success of each step on the way.
	taken outcome = iota
	restored
	// changed is for a process that is no longer as prepare found it.
	changed
	stuck
	unknownRuntime
	forkFailed
)

type signalAction struct{ handler, flags, restorer, mask uintptr }

// forker takes one snapshot.
type forker struct {
	// control is the connection to the owner, threadList is /proc/self/task, and poller the runtime's epoll instance.
	control, threadList, poller int
	descriptors                 []descriptor
	threadIDs                   []uintptr
	timers                      int
	// request is filled in a restored copy.
	request []byte

	// self is the thread that takes the snapshot.
	self thread
	// The kernel reads or writes these.
	action, formerAction signalAction
	mask, formerMask     uintptr
	stat                 syscall.Stat_t
	pause                syscall.Timespec
	pair                 [2]int32
	word                 uint64
	timerEvent           [16]int32
}

//go:nosplit
func (f *forker) run() outcome {
	f.mask = ^uintptr(0)
	sys(syscall.SYS_RT_SIGPROCMASK,
		sigSetMask, uintptr(unsafe.Pointer(&f.mask)), uintptr(unsafe.Pointer(&f.formerMask)), sigSetSize)
	// The handler returns by itself, but the kernel insists on a restorer.
	f.action.handler = handlerAddress()
	f.action.restorer = f.action.handler
	f.action.flags = saSigInfo | saRestorer | saOnStack | saRestart
	f.action.mask = f.mask
	sys(syscall.SYS_RT_SIGACTION,
		stopSignal, uintptr(unsafe.Pointer(&f.action)), uintptr(unsafe.Pointer(&f.formerAction)), sigSetSize)

	result := f.stopThreads()
	if result == taken {
		result = f.checkDescriptors()
	}
	if result == taken {
		result = f.fork()
	}

	// Ignoring the signal discards any that is still pending, which would otherwise end the process.
	f.action.handler = sigIgnore
	sys(syscall.SYS_RT_SIGACTION, stopSignal, uintptr(unsafe.Pointer(&f.action)), 0, sigSetSize)
	sys(syscall.SYS_RT_SIGACTION, stopSignal, uintptr(unsafe.Pointer(&f.formerAction)), 0, sigSetSize)
	atomic.AddUint32(&round, 1)
	sys(syscall.SYS_FUTEX, uintptr(unsafe.Pointer(&round)), futexWake, maxThreads, 0)
	sys(syscall.SYS_RT_SIGPROCMASK, sigSetMask, uintptr(unsafe.Pointer(&f.formerMask)), 0, sigSetSize)
	return result
}

// stopThreads returns once every other thread waits in the signal's handler.
//
//go:nosplit
func (f *forker) stopThreads() outcome {
	f.self.id = uintptr(sys(syscall.SYS_GETTID, 0, 0, 0, 0))
	f.self.runtimeID = ownRuntimeID()
	if !replaceWord(f.self.runtimeID, f.self.id, f.self.id) {
		return unknownRuntime
	}
	atomic.StoreUint32(&claimed, 0)
	atomic.StoreUint32(&stopped, 0)
	f.signalThreads(stopSignal)
	f.pause.Nsec = stopPollNanoseconds
	for poll := 0; poll < stopPolls; poll++ {
		// A thread that is counted here cannot start another before the threads are counted below.
		count := atomic.LoadUint32(&stopped)
		// The folder has a link for each thread, and the two of any folder.
		sys(syscall.SYS_FSTAT, uintptr(f.threadList), uintptr(unsafe.Pointer(&f.stat)), 0, 0)
		if uint64(count)+1 == f.stat.Nlink-2 {
			return taken
		}
		if count == f.signalThreads(0) {
			// All that were listed have stopped or ended, so there is a new one.
			return changed
		}
		sys(syscall.SYS_NANOSLEEP, uintptr(unsafe.Pointer(&f.pause)), 0, 0, 0)
	}
	return stuck
}

// signalThreads returns how many of the other listed threads there still are. The signal 0 only counts them.
//
//go:nosplit
func (f *forker) signalThreads(signal uintptr) (count uint32) {
	pid := uintptr(sys(syscall.SYS_GETPID, 0, 0, 0, 0))
	for _, id := range f.threadIDs {
		if id != f.self.id && sys(syscall.SYS_TGKILL, pid, id, signal, 0) == 0 {
			count++
		}
	}
	return count
}

// checkDescriptors makes sure that each is still what it was, and notes the readers' offsets.
//
//go:nosplit
func (f *forker) checkDescriptors() outcome {
	for fd := range f.descriptors {
		d := &f.descriptors[fd]
		isOpen := sys(syscall.SYS_FSTAT, uintptr(fd), uintptr(unsafe.Pointer(&f.stat)), 0, 0) == 0
		if isOpen != (d.kind != closed) || isOpen && (f.stat.Dev != d.stat.Dev || f.stat.Ino != d.stat.Ino) {
			return changed
		}
		if d.kind == reader {
			d.offset = uintptr(sys(syscall.SYS_LSEEK, uintptr(fd), 0, seekCurrent, 0))
		}
	}
	return taken
}

// fork returns in the original, and in each restored copy. The snapshot itself stays in it.
//
//go:nosplit
func (f *forker) fork() outcome {
	pid := forkSibling()
	if pid < 0 {
		return forkFailed
	}
	if pid > 0 {
		return taken
	}
	f.hangUp()
	f.sendPID()
	for {
		f.readRequest()
		pid = forkSibling()
		if pid == 0 {
			break
		}
		require(pid)
	}
	f.sendPID()
	f.renewDescriptors()
	f.renewTimers()
	f.restartThreads()
	return restored
}

// forkSibling forks a child of this process's parent. It has a session of its own, so it is not killed with this one.
//
//go:nosplit
func forkSibling() int {
	pid := sys(syscall.SYS_CLONE, syscall.CLONE_PARENT|uintptr(syscall.SIGCHLD), 0, 0, 0)
	if pid == 0 {
		sys(syscall.SYS_SETSID, 0, 0, 0, 0)
	}
	return pid
}

// require ends a snapshot or a copy if a system call has failed. The owner sees that, and replays.
//
//go:nosplit
func require(result int) uintptr {
	if result < 0 {
		sys(syscall.SYS_EXIT_GROUP, 1, 0, 0, 0)
	}
	return uintptr(result)
}

// hangUp lets go of the original's sockets, which would otherwise outlast it.
//
//go:nosplit
func (f *forker) hangUp() {
	const kind = syscall.SOCK_STREAM | syscall.SOCK_NONBLOCK
	require(sys(syscall.SYS_SOCKETPAIR, syscall.AF_UNIX, kind, 0, uintptr(unsafe.Pointer(&f.pair))))
	for fd := range f.descriptors {
		if f.descriptors[fd].kind == connection {
			require(sys(syscall.SYS_DUP3, uintptr(f.pair[0]), uintptr(fd), syscall.O_CLOEXEC, 0))
		}
	}
	sys(syscall.SYS_CLOSE, uintptr(f.pair[0]), 0, 0, 0)
	sys(syscall.SYS_CLOSE, uintptr(f.pair[1]), 0, 0, 0)
}

//go:nosplit
func (f *forker) sendPID() {
	f.word = uint64(sys(syscall.SYS_GETPID, 0, 0, 0, 0))
	require(sys(syscall.SYS_WRITE, uintptr(f.control), uintptr(unsafe.Pointer(&f.word)), unsafe.Sizeof(f.word), 0))
}

// readRequest ends the snapshot when its owner hangs up, however that has ended.
//
//go:nosplit
func (f *forker) readRequest() {
	for size := 0; size < len(f.request); {
		n := sys(syscall.SYS_READ,
			uintptr(f.control), uintptr(unsafe.Pointer(&f.request[size])), uintptr(len(f.request)-size), 0)
		if n <= 0 {
			sys(syscall.SYS_EXIT_GROUP, 0, 0, 0, 0)
		}
		size += n
	}
}

// renewDescriptors gives a copy its own poller and readers, under the numbers that they had.
//
//go:nosplit
func (f *forker) renewDescriptors() {
	move(sys(syscall.SYS_EPOLL_CREATE1, 0, 0, 0, 0), f.poller)
	for fd := range f.descriptors {
		d := &f.descriptors[fd]
		if d.kind == reader {
			f.reopen(fd, d)
		}
		if d.kind == wakeUp {
			// It starts signalled, as the runtime may be waiting for a wake-up that the original got.
			move(sys(syscall.SYS_EVENTFD2, 1, syscall.O_NONBLOCK, 0, 0), fd)
		}
		// The goroutines that wait for a connection wake up, and find that it has ended.
		if d.event.Events != 0 && (d.kind == wakeUp || d.kind == connection) {
			require(sys(syscall.SYS_EPOLL_CTL,
				uintptr(f.poller), syscall.EPOLL_CTL_ADD, uintptr(fd), uintptr(unsafe.Pointer(&d.event))))
		}
	}
}

// reopen ends the copy if the file has been written to since the snapshot.
//
//go:nosplit
func (f *forker) reopen(fd int, d *descriptor) {
	move(sys(syscall.SYS_OPEN, uintptr(unsafe.Pointer(&d.path[0])), syscall.O_RDONLY, 0, 0), fd)
	require(sys(syscall.SYS_LSEEK, uintptr(fd), d.offset, seekStart, 0))
	require(sys(syscall.SYS_FSTAT, uintptr(fd), uintptr(unsafe.Pointer(&f.stat)), 0, 0))
	if f.stat.Size != d.stat.Size || f.stat.Mtim.Sec != d.stat.Mtim.Sec || f.stat.Mtim.Nsec != d.stat.Mtim.Nsec {
		require(-1)
	}
}

// move gives a descriptor that has just been opened another's number.
//
//go:nosplit
func move(opened, fd int) {
	require(sys(syscall.SYS_DUP3, require(opened), uintptr(fd), syscall.O_CLOEXEC, 0))
	sys(syscall.SYS_CLOSE, uintptr(opened), 0, 0, 0)
}

// renewTimers makes timers that never fire. A new process numbers them from 0, so they have the lost ones' ids.
//
//go:nosplit
func (f *forker) renewTimers() {
	const notifyField = 3
	f.timerEvent[notifyField] = sigEventNone
	for i := 0; i < f.timers; i++ {
		require(sys(syscall.SYS_TIMER_CREATE,
			clockMonotonic, uintptr(unsafe.Pointer(&f.timerEvent)), uintptr(unsafe.Pointer(&f.word)), 0))
	}
}

// restartThreads leaves each thread waiting as it was in the original. The C library keeps the old
// ids, which it only compares with each other, so that a thread still owns the locks that it holds.
//
//go:nosplit
func (f *forker) restartThreads() {
	for i := uint32(0); i < stopped; i++ {
		t := &threads[i]
		t.rename(require(startThread(t.context, t.tls, t.exitWord, round)))
	}
	f.self.rename(uintptr(sys(syscall.SYS_GETTID, 0, 0, 0, 0)))
}

// rename tells the Go runtime a thread's new id, to which it sends the signals that preempt goroutines.
// It sends no second one until the first has arrived, so one that the fork may have lost is sent again.
//
//go:nosplit
func (t *thread) rename(id uintptr) {
	if t.runtimeID != 0 && replaceWord(t.runtimeID, t.id, id) {
		sys(syscall.SYS_TGKILL, uintptr(sys(syscall.SYS_GETPID, 0, 0, 0, 0)), id, uintptr(syscall.SIGURG), 0)
	}
}
