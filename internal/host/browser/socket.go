package browser

import (
	"cmp"
	"net"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// drainTimeout is how long the replies that are due may take to leave.
const drainTimeout = time.Second

// socket is where a game's clients connect. It keeps their connections, since no end of a process closes them.
type socket struct {
	net.Listener
	path   string
	server wire.Server

	mu sync.Mutex
	// open is nil once hangUp has been called.
	open map[*connection]bool
}

// listen opens the socket at which a native game with the browser's pid would listen.
func (t *Tab) listen() (*socket, error) {
	config := t.options.Config
	path := cmp.Or(config.Socket, rundir.Dir(config.RuntimeDir).Socket(t.chrome.pid))
	listener, err := rundir.Listen(path)
	if err != nil {
		return nil, err
	}
	s := &socket{Listener: listener, path: path, open: map[*connection]bool{}}
	s.server.Handle = t.answer
	go s.server.Serve(s)
	return s, nil
}

// Accept is that of the listener.
func (s *socket) Accept() (net.Conn, error) {
	conn, err := s.Listener.Accept()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open == nil {
		_ = conn.Close()
		return nil, net.ErrClosed
	}
	kept := &connection{Conn: conn, socket: s}
	s.open[kept] = true
	return kept, nil
}

func (s *socket) stopListening() { _ = s.Close() }

// hangUp closes every connection, once the replies that are due have left.
func (s *socket) hangUp() {
	s.server.Drain(drainTimeout)
	s.mu.Lock()
	defer s.mu.Unlock()
	for kept := range s.open {
		_ = kept.Conn.Close()
	}
	s.open = nil
}

// connection is one that a socket keeps until it is closed.
type connection struct {
	net.Conn
	socket *socket
}

func (c *connection) Close() error {
	c.socket.mu.Lock()
	delete(c.socket.open, c)
	c.socket.mu.Unlock()
	return c.Conn.Close()
}
