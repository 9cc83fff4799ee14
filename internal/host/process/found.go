package process

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// ownerTimeout is how long an owner has to record how its game ended.
const ownerTimeout = 5 * time.Second

// pollInterval is how often a wait for another process looks at the runtime folder.
const pollInterval = 5 * time.Millisecond

// Found is a game in the runtime folder: one that is running, or that has ended and is remembered.
type Found struct {
	rundir.Record
	// Alive is set if it answers on its socket. A game that is not running and has no End is ending.
	Alive bool
	// Relaunching is set during a reset, a rewind or a reload. The game then has no End, and
	// may have no process or one that is partway through its replay.
	Relaunching bool

	dir rundir.Dir
}

// IsRunning reports whether the game has a process, or is about to get one.
func (g Found) IsRunning() bool { return g.Alive || g.Relaunching }

// noteRelaunch sets Relaunching. Alive is to be found out first, since an owner announces a
// relaunch before it kills the process.
func (g *Found) noteRelaunch() {
	g.Relaunching = g.IsRelaunching()
	if g.Relaunching {
		g.End = nil
	}
}

// IsCurrent is a cheap check that the game's process has not been replaced since it was found.
func (g Found) IsCurrent() bool {
	return g.Control == "" || !g.Relaunching && !g.IsRelaunching() && g.dir.Has(g.PID)
}

// Connect returns a client for the game, or says how it ended.
func (g Found) Connect(deadline time.Duration) (*rpc.Client, error) {
	if g.End != nil {
		return nil, ExitError(g.Record)
	}
	client, err := rpc.Dial(g.Socket)
	if err != nil {
		return nil, g.Explain(rpc.AsError(err, rpc.KindNoGame))
	}
	client.Deadline = deadline
	client.Explain = g.Explain
	client.Owner = g.Control
	return client, nil
}

// Explain replaces the error for a game that has gone away with how it ended, if its owner says.
func (g Found) Explain(e *rpc.Error) *rpc.Error {
	latest := g.Latest()
	if latest.Relaunching || latest.PID != g.PID {
		return rpc.Errorf(rpc.KindExited, "a reset, a rewind or a reload replaced the game's process during the call")
	}
	ended := latest.awaitEnd()
	if ended.End == nil {
		return e
	}
	return ExitError(ended.Record)
}

// Latest returns the game as it is now. That is another process if the game has been
// relaunched, and has an End if the game has ended.
func (g Found) Latest() Found {
	if g.Control == "" {
		// Nothing relaunches a game that was started by hand, or records its end.
		return g
	}
	games, _ := Games(g.dir) // Without them, the game is as it was last known.
	i := slices.IndexFunc(games, func(other Found) bool { return isSameGame(other.Record, g.Record) })
	switch {
	case i < 0:
		g.Alive = false
		g.Relaunching = false
		return g
	case games[i].IsRunning():
		return games[i]
	default:
		return games[i].awaitEnd()
	}
}

// awaitEnd waits until the owner of a game that is ending has recorded how, or has
// removed its record.
func (g Found) awaitEnd() Found {
	if g.OwnerSocket == "" || g.End != nil {
		return g
	}
	realtime.Poll(ownerTimeout, time.Millisecond, func() bool {
		// An owner writes the record before it stops listening, so this is the order to look in.
		ownerIsThere := rundir.Listening(g.OwnerSocket)
		record, isOnRecord := g.dir.Load(g.PID)
		g.End = record.End
		return !isOnRecord || g.End != nil || !ownerIsThere
	})
	return g
}

// Exit ends the game, by force if its process does not answer, and returns once no
// trace of it is left. For a game that had ended, it returns how and forgets it.
func (g Found) Exit(ctx context.Context, deadline time.Duration) (json.RawMessage, error) {
	// The game may also have ended since it was found.
	defer g.forgetIfEnded()
	client, err := g.Connect(deadline)
	if err != nil {
		return nil, err
	}
	defer func() { _ = client.Close() }()
	result, err := client.Do(ctx, rpc.Exit{})
	if g.PID == 0 {
		// Only its socket is known.
		return result, err
	}
	if err != nil && rpc.AsError(err, rpc.KindNoGame).Kind == rpc.KindStalled {
		result, err = g.kill()
	}
	if err == nil && g.Owner != rundir.OwnerTest {
		g.dir.Forget(g.awaitEnd().Record)
	}
	return result, err
}

// kill ends the game by force, and returns the result that its exit would have.
func (g Found) kill() (json.RawMessage, error) {
	osproc.Kill(g.PID)
	realtime.Poll(ownerTimeout, time.Millisecond, func() bool { return !rundir.Listening(g.Socket) })
	return json.Marshal(rpc.ExitResult{Ack: rpc.Ack{Success: true}, PID: g.PID})
}

func (g Found) forgetIfEnded() {
	if record, _ := g.dir.Load(g.PID); record.End != nil {
		g.dir.Forget(record)
	}
}
