package process

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/transport"
	"github.com/ebipilot/ebipilot/rpc"
)

// logCheckInterval is how often a log is cut down to size while no game does so.
const logCheckInterval = 50 * time.Millisecond

// reports carries what arrives on the owner's socket to the goroutine that follows the process.
type reports struct {
	events chan handoff.Event
	// connections gets 1 when a connection opens, and -1 when it closes.
	connections chan int
	// offer takes over the connection of a snapshot.
	offer func(net.Conn, handoff.Snapshot)
	// done is closed once nothing reads the other two.
	done <-chan struct{}
}

// exitStatus is how a process has ended.
type exitStatus struct {
	text   string
	failed bool
}

// statusOf takes nil for a process whose end is not known.
func statusOf(state *os.ProcessState) exitStatus {
	return exitStatus{text: state.String(), failed: state == nil || !state.Success()}
}

// follow takes in the game's reports until its process has been reaped and its
// connection has closed. Behind a wrapper, either may come first.
func (p *Process) follow(reaped <-chan exitStatus) {
	defer close(p.done)
	r := reports{events: make(chan handoff.Event), connections: make(chan int), done: p.done}
	r.offer = func(conn net.Conn, offer handoff.Snapshot) { p.snapshots.accept(conn, offer, p) }
	go r.accept(p.listener)
	flushed := make(chan struct{})
	// status may be read once flushed is closed.
	var status exitStatus
	go func() {
		status = <-reaped
		flushAcceptQueue(p.Record.OwnerSocket)
		close(flushed)
	}()

	logCheck := time.NewTicker(logCheckInterval)
	defer logCheck.Stop()
	running := flushed
	open := 0
	for running != nil || open > 0 {
		select {
		case <-logCheck.C:
			// A game keeps its log within bounds. A wrapper, before or after it, does not.
			if open == 0 {
				gamelog.TruncateIfHuge(p.Record.Log)
			}
		case event := <-r.events:
			p.handle(event)
		case change := <-r.connections:
			open += change
		case <-running:
			running = nil
		}
	}
	p.end.Tick = journal.LastTick(p.Record.Journal)
	p.end.Status = status.text
	p.end.Failed = status.failed
	p.end.Time = time.Now()
}

// flushAcceptQueue returns once every connection that was made to the socket before
// now has been counted. Connections are accepted in order, so it makes one more and
// waits until that has been served.
func flushAcceptQueue(socket string) {
	conn, err := transport.Dial(socket)
	if err != nil {
		return
	}
	// What is not an event has the other end hang up.
	_, _ = io.WriteString(conn, "flush\n")
	_, _ = io.Copy(io.Discard, conn)
	_ = conn.Close()
}

// accept serves the owner's socket. Besides the game, clients connect to it and
// hang up, to see that the owner is there.
func (r reports) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		r.count(1)
		go func() {
			if offer := r.read(conn); offer != nil {
				r.offer(conn, *offer)
			} else {
				_ = conn.Close()
			}
			r.count(-1)
		}()
	}
}

func (r reports) count(change int) {
	select {
	case r.connections <- change:
	case <-r.done:
	}
}

// read passes on a connection's events until it ends, or turns out to be a snapshot's.
func (r reports) read(conn net.Conn) (offer *handoff.Snapshot) {
	decoder := json.NewDecoder(conn)
	for {
		var event handoff.Event
		if decoder.Decode(&event) != nil {
			return nil
		}
		if event.Stage == handoff.Offering {
			return event.Snapshot
		}
		select {
		case r.events <- event:
		case <-r.done:
			return nil
		}
	}
}

// handle takes in one of the game's reports.
func (p *Process) handle(event handoff.Event) {
	// A wrapper may start a second game, which is not the one that is owned.
	starting := p.Record.Socket == ""
	switch {
	case event.Stage == handoff.Hello && event.Protocol != protocol.Version:
		p.finishStart(rpc.Errorf(rpc.KindMismatch,
			"%s was built with ebipilot %s, which this one (%s) cannot launch; use one release for both",
			p.Record.Target, event.Release, protocol.Release))
	case event.Stage == handoff.Hello && starting:
		p.Record.PID = event.PID
		p.determinism = event.Seeded
		if p.needsSandbox && !p.ControlsFiles() {
			p.finishStart(noSandboxError(p.Record.Target))
		}
		if p.needsDate && (event.Seeded == nil || !event.Seeded.Date) {
			p.finishStart(noDateError(p.Record.Target))
		}
	case event.Stage == handoff.Ready && starting:
		p.Record.Socket = event.Socket
		if err := p.dir.Save(p.Record); err != nil {
			p.finishStart(rpc.AsError(err, rpc.KindNoGame))
			return
		}
		p.finishStart(nil)
	case event.Stage == handoff.Failed && event.Stack != "":
		p.finishStart(&rpc.Error{Kind: rpc.KindCrashed, Message: event.Message, Stack: event.Stack, Cause: event.Cause})
	case event.Stage == handoff.Failed:
		p.finishStart(rpc.Errorf(rpc.KindNoGame, "%s could not start: %s", p.Record.Target, event.Message))
	case event.Stage == handoff.Exiting:
		p.asked = true
	case event.Stage == handoff.Ended:
		p.end.Message = event.Message
		p.end.RunGame = event.Cause
		if event.Cause == nil {
			p.end.RunGame = causeFromRelease030(event.Message)
		}
	}
}

func noDateError(target string) *rpc.Error {
	return rpc.Errorf(rpc.KindRefused, "%s cannot be given a time, as it lacks this release's agent or overlay; "+
		`let ebipilot build it, after "ebipilot patch" if an older release patched it`, target)
}

// finishStart ends the wait for the first frame, if nothing has yet.
func (p *Process) finishStart(failure *rpc.Error) {
	select {
	case p.started <- failure:
	default:
	}
}

// causeFromRelease030 reads the report of a game that was built with release 0.3.0,
// as a module that it patched still is. That release sends a sentence and no cause.
func causeFromRelease030(message string) *rpc.Cause {
	if strings.HasPrefix(message, "the game exited at tick") {
		return &rpc.Cause{Kind: rpc.CauseQuit}
	}
	_, errorText, _ := strings.Cut(message, ": ")
	return &rpc.Cause{Kind: rpc.CauseError, Message: errorText}
}
