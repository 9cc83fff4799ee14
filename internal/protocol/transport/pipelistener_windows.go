package transport

import (
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// pipeCount counts the pipes that this process has made.
var pipeCount atomic.Int64

// pipeListener accepts connections on a named pipe, in the order that they are made.
type pipeListener struct {
	name string
	file *os.File

	// accepting lets one call of Accept at a time wait for a client.
	accepting sync.Mutex

	// mu guards next.
	mu sync.Mutex
	// next is the instance that the next client gets. It is nil once the listener is closed.
	next *pipeConn
}

func listenOnPipe(path string) (net.Listener, error) {
	// A random name would use up the game's random numbers. The time tells apart processes with one pid.
	name := fmt.Sprintf("%s%d-%d-%x", pipePrefix, os.Getpid(), pipeCount.Add(1), realtime.Now().UnixNano())
	// The flag refuses a name that someone else has taken.
	first, err := newInstance(name, firstPipeInstance, pipeAddress(path))
	if err != nil {
		return nil, &net.OpError{Op: "listen", Net: "pipe", Addr: pipeAddress(path), Err: err}
	}
	file, err := createPipeFile(path, name)
	if err != nil {
		return nil, errors.Join(err, first.Close())
	}
	return &pipeListener{name: name, file: file, next: first}, nil
}

func newInstance(name string, flags uint32, address pipeAddress) (*pipeConn, error) {
	pipe, err := createPipe(name, flags)
	if err != nil {
		return nil, err
	}
	return newPipeConn(pipe, address)
}

func (l *pipeListener) Accept() (net.Conn, error) {
	l.accepting.Lock()
	defer l.accepting.Unlock()
	l.mu.Lock()
	conn := l.next
	l.mu.Unlock()
	if conn == nil {
		return nil, net.ErrClosed
	}
	_, err := conn.reads.run(func(operation *syscall.Overlapped) error { return connectPipe(conn.pipe, operation) })
	// A client may have come before this call, and may even have written and left.
	if err != nil && !errors.Is(err, errPipeConnected) && !errors.Is(err, errPipeClosing) {
		return nil, err
	}
	if err := l.renew(); err != nil {
		return nil, err
	}
	return conn, nil
}

// renew puts a new instance in the place of one that has its client. It does so before that one
// can be closed, since a pipe with no instance ceases to exist.
func (l *pipeListener) renew() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.next == nil {
		return net.ErrClosed
	}
	next, err := newInstance(l.name, 0, l.next.address)
	if err == nil {
		l.next = next
	}
	return err
}

// Close leaves the connections that have been accepted open.
func (l *pipeListener) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	next := l.next
	if next == nil {
		return net.ErrClosed
	}
	l.next = nil
	return errors.Join(removePipeFile(l.file), next.Close())
}

func (l *pipeListener) Addr() net.Addr { return pipeAddress(l.file.Name()) }
