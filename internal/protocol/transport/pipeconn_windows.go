package transport

import (
	"errors"
	"io"
	"net"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// busyTimeout is how long Dial waits for a listener that takes no more connections, as when its process is stopped.
	busyTimeout = 30 * time.Second
	// busyMilliseconds is how long it waits before it looks whether the listener is still there.
	busyMilliseconds = 50
)

// pipeAddress is the path of a pipe file.
type pipeAddress string

func (pipeAddress) Network() string  { return "pipe" }
func (a pipeAddress) String() string { return string(a) }

func dialPipe(path string) (net.Conn, error) {
	conn, err := connectToPipe(path)
	if err != nil {
		return nil, &net.OpError{Op: "dial", Net: "pipe", Addr: pipeAddress(path), Err: err}
	}
	return conn, nil
}

func connectToPipe(path string) (*pipeConn, error) {
	name, err := readPipeFile(path)
	if err != nil {
		return nil, err
	}
	deadline := realtime.Elapsed() + busyTimeout
	// Once the listener is gone, any user could make a pipe of that name.
	for isHeld(path) {
		pipe, err := createFile(name, syscall.GENERIC_READ|syscall.GENERIC_WRITE, 0, syscall.OPEN_EXISTING,
			syscall.FILE_FLAG_OVERLAPPED|securityAnonymous)
		switch {
		case err == nil:
			return newPipeConn(pipe, pipeAddress(path))
		case errors.Is(err, syscall.ERROR_FILE_NOT_FOUND):
			return nil, errRefused
		case !errors.Is(err, errPipeBusy) || realtime.Elapsed() > deadline:
			return nil, err
		}
		awaitFreeInstance(name, busyMilliseconds)
	}
	return nil, errRefused
}

// pipeConn is either end of an instance of a pipe.
type pipeConn struct {
	pipe    syscall.Handle
	address pipeAddress
	reads   *direction
	writes  *direction
	closed  atomic.Bool
}

// newPipeConn takes over the handle, also if it fails.
func newPipeConn(pipe syscall.Handle, address pipeAddress) (*pipeConn, error) {
	reads, err := newDirection(pipe)
	if err != nil {
		return nil, errors.Join(err, syscall.CloseHandle(pipe))
	}
	writes, err := newDirection(pipe)
	if err != nil {
		reads.close()
		return nil, errors.Join(err, syscall.CloseHandle(pipe))
	}
	return &pipeConn{pipe: pipe, address: address, reads: reads, writes: writes}, nil
}

func (c *pipeConn) Read(buffer []byte) (int, error) {
	for {
		count, err := c.reads.run(func(operation *syscall.Overlapped) error {
			return syscall.ReadFile(c.pipe, buffer, new(uint32), operation)
		})
		if errors.Is(err, syscall.ERROR_BROKEN_PIPE) || errors.Is(err, errPipeNotConnected) {
			return count, io.EOF
		}
		// An empty write at the other end may end a read with nothing.
		if count > 0 || err != nil || len(buffer) == 0 {
			return count, err
		}
	}
}

// Write fails once the other end is closed, even with no data.
func (c *pipeConn) Write(data []byte) (int, error) {
	return c.writes.run(func(operation *syscall.Overlapped) error {
		return syscall.WriteFile(c.pipe, data, new(uint32), operation)
	})
}

// Close leaves what has been written for the other end to read.
func (c *pipeConn) Close() error {
	if c.closed.Swap(true) {
		return net.ErrClosed
	}
	c.reads.close()
	c.writes.close()
	return syscall.CloseHandle(c.pipe)
}

func (c *pipeConn) LocalAddr() net.Addr  { return c.address }
func (c *pipeConn) RemoteAddr() net.Addr { return c.address }

func (c *pipeConn) SetDeadline(deadline time.Time) error {
	return errors.Join(c.SetReadDeadline(deadline), c.SetWriteDeadline(deadline))
}

func (c *pipeConn) SetReadDeadline(deadline time.Time) error  { return c.reads.setDeadline(deadline) }
func (c *pipeConn) SetWriteDeadline(deadline time.Time) error { return c.writes.setDeadline(deadline) }
