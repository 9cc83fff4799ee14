//go:build linux && amd64 && !race && !asan && !msan

package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

const (
	// testedGo is the release whose runtime this package has been tested with.
	testedGo = "go1.26"
	// ownerTimeout is how long the owner has to answer the greeting.
	ownerTimeout = 2 * time.Second
	// attempts is how often Take starts over because a thread or a descriptor came or went.
	attempts = 5
)

// errStuck is set for good once a thread has not answered the signal. That thread may yet be on
// its way into the handler, where it would upset another attempt.
var errStuck error

// Supported says why this program can never take a snapshot, or returns nil.
func Supported() error {
	if version := runtime.Version(); !strings.HasPrefix(version, testedGo+".") {
		return Refusal(fmt.Sprintf("they are tested with %s, and the game is built with %s", testedGo, version))
	}
	return errStuck
}

// Take makes a snapshot, and returns a nil request. It returns again in each copy that is restored
// from the snapshot, with what the owner has sent for it. Only one goroutine may use the package.
func Take(options Options) (request []byte, err error) {
	if err := Supported(); err != nil {
		return nil, err
	}
	f := &forker{request: make([]byte, handoff.RestoreSize), threadList: -1, control: -1}
	defer f.close()
	if f.threadList, err = syscall.Open("/proc/self/task", syscall.O_RDONLY|syscall.O_CLOEXEC, 0); err != nil {
		return nil, fmt.Errorf("cannot list the game's threads: %w", err)
	}
	for attempt := 0; attempt < attempts; attempt++ {
		if err := f.prepare(options); err != nil {
			return nil, err
		}
		switch f.run() {
		case taken:
			startCountingCopies()
			return nil, nil
		case restored:
			startCountingCopies()
			return bytes.TrimRight(f.request, "\x00"), nil
		case stuck:
			errStuck = Refusal("one of the game's threads could not be stopped")
			return nil, errStuck
		case unknownRuntime:
			return nil, Refusal("the Go runtime is not laid out as expected")
		case forkFailed:
			return nil, Refusal("the system refused to start another process")
		case changed:
			// The next attempt finds the process as it is now.
		}
	}
	return nil, Refusal("the game keeps starting threads or opening files")
}

// prepare finds out all that run needs, since that can allocate nothing.
func (f *forker) prepare(options Options) error {
	if err := checkProcess(options.Owns); err != nil {
		return err
	}
	var err error
	if f.timers, err = countTimers(); err != nil {
		return err
	}
	if f.descriptors, err = f.listDescriptors(options); err != nil {
		return err
	}
	if f.control < 0 {
		if err := f.connect(options); err != nil {
			return fmt.Errorf("the game's owner does not take one: %w", err)
		}
		// The connection is one more descriptor.
		return f.prepare(options)
	}
	f.threadIDs, err = listNumbers("/proc/self/task")
	if len(f.threadIDs) > maxThreads {
		return Refusal(fmt.Sprintf("the game has over %d threads", maxThreads))
	}
	return err
}

// connect opens the snapshot's connection. It blocks and is unknown to the runtime's poller, which the snapshot lacks.
func (f *forker) connect(options Options) error {
	var err error
	if f.control, err = syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0); err != nil {
		return err
	}
	if err := syscall.Connect(f.control, &syscall.SockaddrUnix{Name: options.Socket}); err != nil {
		return err
	}
	if _, err := syscall.Write(f.control, options.Greeting); err != nil {
		return err
	}
	if err := f.setReadTimeout(ownerTimeout); err != nil {
		return err
	}
	var answer [1]byte
	n, err := syscall.Read(f.control, answer[:])
	for errors.Is(err, syscall.EINTR) {
		n, err = syscall.Read(f.control, answer[:])
	}
	if n != 1 {
		return errors.Join(errors.New("it has not answered"), err)
	}
	return f.setReadTimeout(0)
}

func (f *forker) setReadTimeout(timeout time.Duration) error {
	limit := syscall.NsecToTimeval(int64(timeout))
	return syscall.SetsockoptTimeval(f.control, syscall.SOL_SOCKET, syscall.SO_RCVTIMEO, &limit)
}

func (f *forker) close() {
	// Either may be -1, which fails harmlessly.
	_ = syscall.Close(f.threadList)
	_ = syscall.Close(f.control)
}

// listNumbers returns the names in a folder of /proc that has only numbers.
func listNumbers(dir string) ([]uintptr, error) {
	entries, err := os.ReadDir(dir)
	var numbers []uintptr
	for _, entry := range entries {
		if n, err := strconv.Atoi(entry.Name()); err == nil {
			numbers = append(numbers, uintptr(n))
		}
	}
	return numbers, err
}

// RedirectOutput makes a restored copy append its standard output and error to a file.
func RedirectOutput(path string) error {
	fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_APPEND|syscall.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	return errors.Join(syscall.Dup3(fd, syscall.Stdout, 0), syscall.Dup3(fd, syscall.Stderr, 0), syscall.Close(fd))
}
