package launch

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/handoff"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/internal/ingame/version"
	"github.com/ebipilot/ebipilot/internal/locate"
	"github.com/ebipilot/ebipilot/internal/proc"
	"github.com/ebipilot/ebipilot/rpc"
)

// reapPatience is how long a process has to be gone once its game has ended.
const reapPatience = 5 * time.Second

// supervise follows the game's reports until its process has been reaped and
// its connection has closed. Behind a wrapper, either may come first.
func (g *Game) supervise(reaped <-chan struct{}) {
	defer close(g.done)
	events, opened, over := make(chan handoff.Event), make(chan int), make(chan struct{})
	go g.accept(events, opened)
	go func() {
		<-reaped
		// Connections are accepted in order, so when this one has been served,
		// any that the game made before it died is counted.
		if conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Net: "unix", Name: g.Record.OwnerSocket}); err == nil {
			_ = conn.CloseWrite()
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
		close(over)
	}()
	for open := 0; over != nil || open > 0; {
		select {
		case e := <-events:
			g.note(e)
		case change := <-opened:
			open += change
		case <-over:
			over = nil
		}
	}
	g.end.Status, g.end.Failed, g.end.Time = g.cmd.ProcessState.String(), !g.cmd.ProcessState.Success(), time.Now()
}

// accept serves the owner's socket. Beside the game, clients connect to it and
// hang up, to see that the owner is there.
func (g *Game) accept(events chan<- handoff.Event, opened chan<- int) {
	count := func(change int) {
		select {
		case opened <- change:
		case <-g.done:
		}
	}
	for {
		conn, err := g.listener.Accept()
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
				case <-g.done:
					return
				}
			}
		}()
	}
}

func (g *Game) note(e handoff.Event) {
	settle := func(failure *rpc.Error) {
		select {
		case g.started <- failure:
		default:
		}
	}
	switch starting := g.Record.Socket == ""; {
	case e.Stage == handoff.Hello && e.Protocol != version.Protocol:
		settle(rpc.Errorf(rpc.KindMismatch, "%s was built with ebipilot %s, which this one (%s) cannot launch; use one release for both",
			g.Record.Target, e.Release, version.Release))
	case e.Stage == handoff.Hello && starting:
		g.Record.PID = e.PID
	case e.Stage == handoff.Ready && starting:
		g.Record.Socket = e.Socket
		if err := g.dir.Save(g.Record); err != nil {
			settle(rpc.AsError(err, rpc.KindNoGame))
		}
		settle(nil)
	case e.Stage == handoff.Failed && e.Stack != "":
		settle(&rpc.Error{Kind: rpc.KindCrashed, Message: e.Message, Stack: e.Stack})
	case e.Stage == handoff.Failed:
		settle(rpc.Errorf(rpc.KindNoGame, "%s could not start: %s", g.Record.Target, e.Message))
	case e.Stage == handoff.Exiting:
		g.asked = true
	case e.Stage == handoff.Ended:
		g.end.Cause = e.Message
	}
}

// Done is closed when the game's process is gone.
func (g *Game) Done() <-chan struct{} { return g.done }

// Ended says how the game ended. Call it once Done is closed, and before Close.
func (g *Game) Ended() *rpc.Error { return locate.Obituary(g.finalRecord()) }

// Asked reports whether a client asked the game to exit. Call it once Done is closed.
func (g *Game) Asked() bool { return g.asked }

func (g *Game) finalRecord() rundir.Record {
	r := g.Record
	r.End = &g.end
	return r
}

// Output returns the game's last lines of output.
func (g *Game) Output() string { return locate.Tail(g.Record.Log) }

// Connect returns a client whose errors say how the game ended, if it does.
func (g *Game) Connect(deadline time.Duration) (*rpc.Client, error) {
	explain := func(e *rpc.Error) *rpc.Error {
		if !g.wait(reapPatience) {
			return e
		}
		ended := g.Ended()
		ended.Tick = e.Tick
		return ended
	}
	c, err := rpc.Dial(g.Record.Socket)
	if err != nil {
		return nil, explain(rpc.AsError(err, rpc.KindNoGame))
	}
	c.Deadline, c.Explain = deadline, explain
	return c, nil
}

func (g *Game) wait(limit time.Duration) (gone bool) {
	timer := time.NewTimer(limit)
	defer timer.Stop()
	select {
	case <-g.done:
		return true
	case <-timer.C:
		return false
	}
}

// Stop asks the game to exit, and kills it if that does not work.
func (g *Game) Stop(deadline time.Duration) {
	select {
	case <-g.done:
		return
	default:
	}
	if c, err := rpc.Dial(g.Record.Socket); err == nil {
		c.Deadline = deadline
		_, err = c.Do(context.Background(), rpc.Exit{})
		_ = c.Close()
		if err == nil && g.wait(reapPatience) {
			return
		}
	}
	g.kill()
}

func (g *Game) kill() {
	select {
	case <-g.done:
	default:
		proc.KillGroup(g.cmd.Process.Pid)
		g.wait(reapPatience)
	}
}

// Close stops the game and removes its traces. One that "launch" started and
// that ended unasked stays on record, with its log, for the next command to report.
func (g *Game) Close(deadline time.Duration) {
	select {
	case <-g.done:
		if g.Record.Owner == rundir.OwnerLaunch && !g.asked && g.dir.Save(g.finalRecord()) == nil {
			if !rundir.Listening(g.Record.Socket) {
				_ = os.Remove(g.Record.Socket)
			}
			_ = g.listener.Close()
			return
		}
	default:
		g.Stop(deadline)
	}
	g.discard()
}

func (g *Game) discard() {
	if g.listener != nil {
		_ = g.listener.Close()
	}
	if r := g.Record; r.Log != "" {
		if r.Socket == "" {
			r.Socket = g.dir.Socket(r.PID) // It may have listened without drawing.
		}
		g.dir.Forget(r)
	}
}
