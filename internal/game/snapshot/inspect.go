//go:build linux && amd64 && !race && !asan && !msan

package snapshot

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unsafe"
)

// This file finds what the kernel holds for the process, and refuses what a copy could not have of its own.

// spareDescriptors is how many closed descriptors are listed after the last open one. The kernel
// gives out the lowest free number, so one that is opened meanwhile is among them.
const spareDescriptors = 16

// descriptorKind says what a restored copy gets in place of a descriptor.
type descriptorKind int

const (
	closed descriptorKind = iota
	// shared stays as it is.
	shared
	// connection becomes a socket that has been hung up on, in the snapshot already.
	connection
	// reader is opened again, so that it has an offset of its own.
	reader
	// poller and wakeUp are the runtime's epoll instance and its eventfd. Both are made anew.
	poller
	wakeUp
)

type descriptor struct {
	kind descriptorKind
	// stat is the file as it was found.
	stat syscall.Stat_t
	// path ends in a zero byte, and opens a reader again. offset is where that was at the fork.
	path   []byte
	offset uintptr
	// event is how the poller watches the descriptor. It is zero if it does not.
	event syscall.EpollEvent
}

// statelessDevices are the same for whoever has them open.
var statelessDevices = []string{os.DevNull, "/dev/zero", "/dev/random", "/dev/urandom"}

// listDescriptors returns a descriptor for each number.
func (f *forker) listDescriptors(options Options) ([]descriptor, error) {
	numbers, err := listNumbers("/proc/self/fd")
	if err != nil {
		return nil, err
	}
	list := make([]descriptor, slices.Max(numbers)+1+spareDescriptors)
	f.poller = -1
	for _, number := range numbers {
		fd := int(number)
		d := &list[fd]
		link := fmt.Sprint("/proc/self/fd/", fd)
		name, err := os.Readlink(link)
		if err != nil || syscall.Fstat(fd, &d.stat) != nil {
			// It has been closed since, as the listing's own has.
			continue
		}
		d.path = append([]byte(link), 0)
		if d.kind, err = f.kindOf(fd, name, &d.stat, options); err != nil {
			return nil, err
		}
		if d.kind == poller {
			f.poller = fd
		}
	}
	return list, f.readWatches(list)
}

func (f *forker) kindOf(fd int, name string, stat *syscall.Stat_t, options Options) (descriptorKind, error) {
	fileType := stat.Mode & syscall.S_IFMT
	isFile := fileType == syscall.S_IFREG || fileType == syscall.S_IFDIR
	switch {
	case fd == f.control, fd == f.threadList, slices.Contains(statelessDevices, name), isInherited(fd, stat):
		return shared, nil
	case name == "anon_inode:[eventpoll]" && f.poller < 0:
		return poller, nil
	case name == "anon_inode:[eventfd]":
		return wakeUp, nil
	case fileType == syscall.S_IFSOCK && isOwnSocket(fd, options.Owns):
		return connection, nil
	case fileType == syscall.S_IFSOCK:
		return closed, Refusal("the game has a connection open")
	case isFile && options.Owns(name):
		return shared, nil
	case isFile && strings.HasPrefix(name, options.Sandbox):
		return closed, Refusal("the game has a file open that it has changed: " + filepath.Base(name))
	case isFile && isReadOnly(fd):
		return reader, nil
	case isFile:
		return closed, Refusal("the game has " + name + " open for writing")
	}
	return closed, Refusal("the game has " + name + " open")
}

// isInherited reports whether a descriptor has only leaked from the owner's shell, as it would into a new process.
func isInherited(fd int, stat *syscall.Stat_t) bool {
	var owners syscall.Stat_t
	err := syscall.Stat(fmt.Sprintf("/proc/%d/fd/%d", os.Getppid(), fd), &owners)
	flags, _, _ := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFD, 0)
	return err == nil && flags&syscall.FD_CLOEXEC == 0 && owners.Dev == stat.Dev && owners.Ino == stat.Ino
}

func isOwnSocket(fd int, owns func(string) bool) bool {
	// An end that has no address gives nil.
	local, _ := syscall.Getsockname(fd)
	remote, _ := syscall.Getpeername(fd)
	return slices.ContainsFunc([]syscall.Sockaddr{local, remote}, func(address syscall.Sockaddr) bool {
		unix, ok := address.(*syscall.SockaddrUnix)
		return ok && owns(unix.Name)
	})
}

func isReadOnly(fd int) bool {
	flags, _, errno := syscall.RawSyscall(syscall.SYS_FCNTL, uintptr(fd), syscall.F_GETFL, 0)
	return errno == 0 && flags&syscall.O_ACCMODE == syscall.O_RDONLY
}

// readWatches fills in the event of each descriptor that the poller watches.
func (f *forker) readWatches(list []descriptor) error {
	info, err := os.ReadFile(fmt.Sprint("/proc/self/fdinfo/", f.poller))
	if err != nil {
		return err
	}
	for _, line := range strings.Split(string(info), "\n") {
		var fd int
		var events uint32
		var data uint64
		_, err := fmt.Sscanf(line, "tfd: %d events: %x data: %x", &fd, &events, &data)
		if err == nil && fd < len(list) {
			list[fd].event = syscall.EpollEvent{Events: events, Fd: int32(data), Pad: int32(data >> 32)}
		}
	}
	for i := range list {
		if list[i].kind == wakeUp && list[i].event.Events == 0 {
			return Refusal("the game has an eventfd open")
		}
	}
	return nil
}

// checkProcess refuses a process that has children, a profiler, a debugger, or memory that it shares.
func checkProcess(owns func(string) bool) error {
	if hasChildren() {
		return Refusal("the game has started another process")
	}
	if isProfiling() {
		return Refusal("the CPU profiler is running")
	}
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	if !strings.Contains(string(status), "TracerPid:\t0\n") {
		return Refusal("a debugger is attached")
	}
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		return err
	}
	for _, line := range strings.Split(string(maps), "\n") {
		if !strings.Contains(line, " rw-s ") && !strings.Contains(line, " rwxs ") {
			continue
		}
		_, path, _ := strings.Cut(line, "/")
		path = "/" + path
		// Every process that uses Mesa's cache shares its index.
		if !owns(path) && !strings.Contains(path, "/mesa_shader_cache") {
			return Refusal("the game shares memory through " + path)
		}
	}
	return nil
}

func hasChildren() bool {
	const anyChild = 0
	var info [128]byte
	const options = syscall.WEXITED | syscall.WNOHANG | syscall.WNOWAIT
	_, _, errno := syscall.Syscall6(syscall.SYS_WAITID, anyChild, 0, uintptr(unsafe.Pointer(&info)), options, 0, 0)
	return errno != syscall.ECHILD
}

func isProfiling() bool {
	const profilingTimer = 2
	var timer [2]syscall.Timeval
	_, _, _ = syscall.RawSyscall(syscall.SYS_GETITIMER, profilingTimer, uintptr(unsafe.Pointer(&timer)), 0)
	return timer != [2]syscall.Timeval{}
}

// countTimers returns one more than the highest id of the process's POSIX timers, which a fork loses. The
// profiler leaves some behind, and the runtime dies if it later fails to delete one.
func countTimers() (int, error) {
	timers, err := os.ReadFile("/proc/self/timers")
	if err != nil {
		return 0, fmt.Errorf("cannot list the game's timers: %w", err)
	}
	count := 0
	for _, line := range strings.Split(string(timers), "\n") {
		var n int
		if _, err := fmt.Sscanf(line, "ID: %d", &n); err == nil {
			count = max(count, n+1)
		}
		if _, err := fmt.Sscanf(line, "signal: %d/", &n); err == nil && n != 0 && n != int(syscall.SIGPROF) {
			return 0, Refusal("the game has a timer of the system's")
		}
	}
	return count, nil
}
