package transport

import (
	"errors"
	"net"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// direction runs a pipe's reads, or its writes, one at a time. Each is an overlapped operation, so
// that a deadline or close can cut it short. Package os does that for a pipe only since Go 1.25.
type direction struct {
	pipe syscall.Handle

	// running is held for the length of an operation.
	running sync.Mutex
	// operation is here because Windows writes to it later, when a goroutine's stack may have moved.
	operation syscall.Overlapped
	// finished is the event of the operation's end.
	finished syscall.Handle

	// mu guards the fields below.
	mu       sync.Mutex
	deadline time.Time
	closed   bool
	// changed is the event that says to look at deadline and closed again.
	changed syscall.Handle
}

func newDirection(pipe syscall.Handle) (*direction, error) {
	finished, err := createEvent(staysSet)
	if err != nil {
		return nil, err
	}
	changed, err := createEvent(resetsItself)
	if err != nil {
		return nil, errors.Join(err, syscall.CloseHandle(finished))
	}
	return &direction{pipe: pipe, finished: finished, changed: changed}, nil
}

// run starts an operation and waits for it. It returns how many bytes have been moved.
func (d *direction) run(start func(*syscall.Overlapped) error) (int, error) {
	d.running.Lock()
	defer d.running.Unlock()
	if _, err := d.timeLeft(); err != nil {
		return 0, err
	}
	d.operation = syscall.Overlapped{HEvent: d.finished}
	err := start(&d.operation)
	if err != nil && !errors.Is(err, syscall.ERROR_IO_PENDING) {
		return 0, err
	}
	var interruption error
	if err != nil {
		interruption = d.await()
	}
	if interruption != nil {
		// This fails if the operation has just ended, and then its result counts.
		_ = syscall.CancelIoEx(d.pipe, &d.operation)
	}
	count, err := awaitResult(d.pipe, &d.operation)
	if err != nil && interruption != nil {
		return count, interruption
	}
	return count, err
}

// await returns nil when the operation has ended, or else why it is to be cancelled.
func (d *direction) await() error {
	for {
		milliseconds, err := d.timeLeft()
		if err != nil {
			return err
		}
		if hasEnded, err := awaitEither(d.finished, d.changed, milliseconds); hasEnded || err != nil {
			return err
		}
	}
}

// timeLeft returns how long to wait before asking again, or why there is to be no wait.
func (d *direction) timeLeft() (milliseconds uint32, err error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return 0, net.ErrClosed
	}
	if d.deadline.IsZero() {
		return syscall.INFINITE, nil
	}
	left := d.deadline.Sub(realtime.Now())
	if left <= 0 {
		return 0, os.ErrDeadlineExceeded
	}
	return uint32(min(left, time.Hour).Milliseconds()) + 1, nil
}

func (d *direction) setDeadline(deadline time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return net.ErrClosed
	}
	d.deadline = deadline
	setEvent(d.changed)
	return nil
}

// close returns once no operation is under way, and none can start. It may be called only once.
func (d *direction) close() {
	d.mu.Lock()
	d.closed = true
	setEvent(d.changed)
	d.mu.Unlock()

	d.running.Lock()
	defer d.running.Unlock()
	_ = syscall.CloseHandle(d.finished)
	_ = syscall.CloseHandle(d.changed)
}
