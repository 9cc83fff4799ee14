package launch

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// reapPatience is how long a process has to be gone once its game has ended.
const reapPatience = 5 * time.Second

// supervise follows the game's reports until its process has been reaped and
// its connection has closed. Behind a wrapper, either may come first.
func (p *process) supervise(reaped <-chan struct{}) {
	defer close(p.done)
	events, opened, over := make(chan handoff.Event), make(chan int), make(chan struct{})
	go p.accept(events, opened)
	go func() {
		<-reaped
		// Connections are accepted in order, so when this one has been served,
		// any that the game made before it died is counted.
		if conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: p.Record.OwnerSocket}); err == nil {
			_ = conn.CloseWrite()
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
		close(over)
	}()
	logCheck := time.NewTicker(50 * time.Millisecond)
	defer logCheck.Stop()
	for open := 0; over != nil || open > 0; {
		// A game keeps its log within bounds. A wrapper, before or after it, does not.
		var unwatched <-chan time.Time
		if open == 0 {
			unwatched = logCheck.C
		}
		select {
		case <-unwatched:
			gamelog.Bound(p.Record.Log)
		case e := <-events:
			p.note(e)
		case change := <-opened:
			open += change
		case <-over:
			over = nil
		}
	}
	p.end.Tick = journal.LastTick(p.Record.Journal)
	p.end.Status, p.end.Failed, p.end.Time = p.cmd.ProcessState.String(), !p.cmd.ProcessState.Success(), time.Now()
}

// accept serves the owner's socket. Beside the game, clients connect to it and
// hang up, to see that the owner is there.
func (p *process) accept(events chan<- handoff.Event, opened chan<- int) {
	count := func(change int) {
		select {
		case opened <- change:
		case <-p.done:
		}
	}
	for {
		conn, err := p.listener.Accept()
		if err != nil {
			return
		}
		count(1)
		go func() {
			defer count(-1)
			defer func() { _ = conn.Close() }()
			for dec := json.NewDecoder(conn); ; {
				var e handoff.Event
				if dec.Decode(&e) != nil {
					return
				}
				select {
				case events <- e:
				case <-p.done:
					return
				}
			}
		}()
	}
}

func (p *process) note(e handoff.Event) {
	settle := func(failure *rpc.Error) {
		select {
		case p.started <- failure:
		default:
		}
	}
	switch starting := p.Record.Socket == ""; {
	case e.Stage == handoff.Hello && e.Protocol != protocol.Version:
		settle(rpc.Errorf(rpc.KindMismatch, "%s was built with ebipilot %s, which this one (%s) cannot launch; use one release for both",
			p.Record.Target, e.Release, protocol.Release))
	case e.Stage == handoff.Hello && starting:
		p.Record.PID, p.seeded = e.PID, e.Seeded
	case e.Stage == handoff.Ready && starting:
		p.Record.Socket = e.Socket
		if err := p.dir.Save(p.Record); err != nil {
			settle(rpc.AsError(err, rpc.KindNoGame))
		}
		settle(nil)
	case e.Stage == handoff.Failed && e.Stack != "":
		settle(&rpc.Error{Kind: rpc.KindCrashed, Message: e.Message, Stack: e.Stack})
	case e.Stage == handoff.Failed:
		settle(rpc.Errorf(rpc.KindNoGame, "%s could not start: %s", p.Record.Target, e.Message))
	case e.Stage == handoff.Exiting:
		p.asked = true
	case e.Stage == handoff.Ended:
		p.end.Cause = e.Message
	}
}

// ended says how the game ended. Call it once done is closed, and before close.
func (p *process) ended() *rpc.Error { return locate.Obituary(p.finalRecord()) }

func (p *process) finalRecord() rundir.Record {
	r := p.Record
	r.End = &p.end
	return r
}

// explain replaces the error for a game that has gone away with how it ended.
func (p *process) explain(e *rpc.Error) *rpc.Error {
	if !p.wait() {
		return e
	}
	return p.ended()
}

func (p *process) connect(deadline time.Duration) (*rpc.Client, error) {
	select {
	case <-p.done:
		return nil, p.ended() // Its socket may be another game's by now.
	default:
	}
	c, err := rpc.Dial(p.Record.Socket)
	if err != nil {
		return nil, p.explain(rpc.AsError(err, rpc.KindNoGame))
	}
	c.Deadline, c.Explain = deadline, p.explain
	return c, nil
}

func (p *process) wait() (gone bool) {
	timer := time.NewTimer(reapPatience)
	defer timer.Stop()
	select {
	case <-p.done:
		return true
	case <-timer.C:
		return false
	}
}

// stop asks the game to exit, and kills it if that does not work.
func (p *process) stop(deadline time.Duration) {
	select {
	case <-p.done:
		return
	default:
	}
	if c, err := rpc.Dial(p.Record.Socket); err == nil {
		c.Deadline = deadline
		_, err = c.Do(context.Background(), rpc.Exit{})
		_ = c.Close()
		if err == nil && p.wait() {
			return
		}
	}
	p.kill()
}

func (p *process) kill() {
	select {
	case <-p.done:
	default:
		osproc.KillGroup(p.cmd.Process.Pid)
		p.wait()
	}
}

// close stops the game and removes its traces. One that "launch" started and
// that ended unasked stays on record, with its log, for the next command to report.
func (p *process) close(deadline time.Duration) {
	select {
	case <-p.done:
		if p.Record.Owner == rundir.OwnerLaunch && !p.asked && p.dir.Save(p.finalRecord()) == nil {
			if !rundir.Listening(p.Record.Socket) {
				_ = os.Remove(p.Record.Socket)
			}
			if p.listener != nil {
				_ = p.listener.Close()
			}
			return
		}
	default:
		p.stop(deadline)
	}
	p.discard()
}

func (p *process) discard() {
	if p.listener != nil {
		_ = p.listener.Close()
	}
	if r := p.Record; r.Log != "" {
		if r.Socket == "" {
			r.Socket = p.dir.Socket(r.PID) // It may have listened without drawing.
		}
		p.dir.Forget(r)
	}
}
