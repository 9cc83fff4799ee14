package locate

import (
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Connect returns a client for g, or says how g ended.
func (g Game) Connect(deadline time.Duration) (*rpc.Client, error) {
	if g.End != nil {
		return nil, Obituary(g.Record)
	}
	explain := func(e *rpc.Error) *rpc.Error {
		ended := g.settled()
		if ended.End == nil {
			return e
		}
		return Obituary(ended.Record)
	}
	c, err := rpc.Dial(g.Socket)
	if err != nil {
		return nil, explain(rpc.AsError(err, rpc.KindNoGame))
	}
	c.Deadline, c.Explain, c.Owner = deadline, explain, g.Control
	return c, nil
}

// Exit ends g, by force if its process does not answer, and returns once no
// trace of it is left. For a game that had ended, it returns how and forgets it.
func (g Game) Exit(ctx context.Context, deadline time.Duration) (json.RawMessage, error) {
	defer g.forgetIfEnded() // It may also have ended since it was found.
	c, err := g.Connect(deadline)
	if err != nil {
		return nil, err
	}
	defer func() { _ = c.Close() }()
	result, err := c.Do(ctx, rpc.Exit{})
	if err != nil && g.PID != 0 && rpc.AsError(err, rpc.KindNoGame).Kind == rpc.KindStalled {
		osproc.Kill(g.PID)
		realtime.Poll(ownerPatience, time.Millisecond, func() bool { return !rundir.Listening(g.Socket) })
		result, err = json.Marshal(rpc.ExitResult{Ack: rpc.Ack{Success: true}, PID: g.PID})
	}
	if err == nil && g.PID != 0 && g.Owner != rundir.OwnerTest {
		g.dir.Forget(g.settled().Record)
	}
	return result, err
}

func (g Game) forgetIfEnded() {
	if r, _ := g.dir.Load(g.PID); r.End != nil {
		g.dir.Forget(r)
	}
}
