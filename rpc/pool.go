package rpc

import (
	"context"
	"errors"
	"sync"
)

var errClosed = errors.New("the client is closed")

// pool is a client's connections: one for each call that is under way, and one that is
// kept for the next call. Any goroutine may use it.
type pool struct {
	// closed ends when the client is closed.
	closed     context.Context
	markClosed context.CancelFunc

	mu     sync.Mutex
	socket string
	idle   *connection
	// open has every connection, the idle one included.
	open map[*connection]struct{}
}

func newPool() *pool {
	p := &pool{open: map[*connection]struct{}{}}
	p.closed, p.markClosed = context.WithCancel(context.Background())
	return p
}

// take returns a connection for one call, which must be given to release or discard.
func (p *pool) take() (*connection, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.isClosed() {
		return nil, errClosed
	}
	if conn := p.idle; conn != nil {
		p.idle = nil
		return conn, nil
	}
	conn, err := connect(p.socket)
	if err != nil {
		return nil, err
	}
	p.open[conn] = struct{}{}
	return conn, nil
}

// release takes back a connection that is fit for another call.
func (p *pool) release(conn *connection) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.idle == nil && conn.socket == p.socket && !p.isClosed() {
		p.idle = conn
		return
	}
	p.closeConnection(conn)
}

// discard closes a connection that is in use, which also ends its call.
func (p *pool) discard(conn *connection) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closeConnection(conn)
}

// closeConnection needs p.mu.
func (p *pool) closeConnection(conn *connection) {
	delete(p.open, conn)
	_ = conn.Close() // Nothing that was sent is waiting to be written.
}

// moveTo sends later calls to a socket. The idle connection goes even if the path is
// the same, as a new process may be listening there.
func (p *pool) moveTo(socket string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.socket = socket
	if p.idle != nil {
		p.closeConnection(p.idle)
		p.idle = nil
	}
}

func (p *pool) address() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.socket
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.markClosed()
	p.idle = nil
	for conn := range p.open {
		p.closeConnection(conn)
	}
}

func (p *pool) isClosed() bool { return p.closed.Err() != nil }
