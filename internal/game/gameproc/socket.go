package gameproc

import (
	"cmp"
	"net"
	"os"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
)

// drainTimeout is how long the replies that are due may take to leave.
const drainTimeout = time.Second

// Socket is where a game listens. The zero value is a socket that is not open, which is
// all that a game started by hand has if it could not listen. Once Listen has returned,
// any goroutine may call the methods.
type Socket struct {
	// drain waits for the replies that are due.
	drain func(timeout time.Duration)
	// listener is nil in a browser, where the owner listens for the game.
	listener net.Listener
	dir      rundir.Dir
	path     string
	// unowned is true for a game started by hand, which keeps its own record in dir.
	unowned bool
	// abandoned is true in a restored copy for the original's socket.
	abandoned atomic.Bool
}

// Listen opens socket, and has server answer on it.
func (p *Process) Listen(socket *Socket, server *wire.Server) error {
	// Only a socket that is set up may be closed from the goroutine that watches the owner.
	defer p.socket.Store(socket)

	if p.Page != nil {
		socket.path = p.Config.Socket
		socket.drain = p.Page.Drain
		p.Page.Serve(server)
		return nil
	}
	dir, err := p.runtimeDir()
	if err != nil {
		return err
	}
	socket.dir = dir
	socket.path = cmp.Or(p.Config.Socket, dir.Socket(os.Getpid()))
	listener, err := rundir.Listen(socket.path)
	if err != nil {
		return err
	}
	socket.listener = listener
	socket.drain = server.Drain
	socket.unowned = !p.Launched()
	go server.Serve(listener)
	if socket.unowned {
		return socket.saveRecord()
	}
	return nil
}

func (p *Process) runtimeDir() (rundir.Dir, error) {
	if p.Config.RuntimeDir != "" {
		return rundir.Dir(p.Config.RuntimeDir), nil
	}
	return rundir.Open()
}

// saveRecord lets other programs find the game.
func (s *Socket) saveRecord() error {
	// The executable only labels the game in a list, so it may be missing.
	executable, _ := os.Executable()
	record := rundir.Record{
		PID:     os.Getpid(),
		Target:  executable,
		Socket:  s.path,
		Owner:   rundir.OwnerNone,
		Started: realtime.Now(),
	}
	if isTest() {
		record.Owner = rundir.OwnerTest
	}
	return s.dir.Save(record)
}

// Path returns the socket's file.
func (s *Socket) Path() string { return s.path }

// Close takes no more connections. Those that are open stay so.
func (s *Socket) Close() {
	if s.listener == nil {
		return
	}
	_ = s.listener.Close()
	if s.unowned {
		s.dir.Forget(rundir.Record{PID: os.Getpid()})
	}
}

// Drain gives the replies that are due time to leave before the process does.
func (s *Socket) Drain() {
	if s.drain != nil {
		s.drain(drainTimeout)
	}
}
