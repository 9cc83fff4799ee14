// Package launch starts a game and owns it: it holds the game's output, exit
// status and journal, starts it again to go back in time, and is not outlived by it.
package launch

import (
	"context"
	"encoding/json"
	"net"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is a launched game, through all the processes that it has. Any goroutine may use it.
type Game struct {
	current atomic.Pointer[process]

	dir      rundir.Dir
	shared   rundir.Record // Its History and Control alone.
	listener net.Listener
	server   wire.Server
	// closing cancels the verb that is under way.
	closing context.Context
	cancel  context.CancelFunc

	// busy is held while the process may be replaced, and guards history.
	busy    sync.Mutex
	history history
}

// Launched describes a game that has started.
type Launched struct {
	rpc.Reply
	PID      int    `json:"pid"`
	Socket   string `json:"socket"`
	Name     string `json:"name,omitempty"`
	Paused   bool   `json:"paused"`
	Headless bool   `json:"headless"`
	// Seed is absent if the game has none, or was built so that it cannot.
	Seed *int64 `json:"seed,omitempty"`
}

// Start runs a game and waits for its first frame. Every error is an *rpc.Error,
// and leaves nothing behind. The caller must Close the game.
func Start(ctx context.Context, o Options) (*Game, error) {
	g := &Game{}
	if err := g.begin(ctx, o); err != nil {
		g.hangUp()
		g.dir.Forget(g.shared)
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	go g.server.Serve(g.listener)
	return g, nil
}

func (g *Game) begin(ctx context.Context, o Options) (err error) {
	if o, err = o.settled(); err != nil {
		return err
	}
	if g.dir, err = rundir.Open(); err != nil {
		return err
	}
	claim, err := g.dir.Claim()
	if err != nil {
		return err
	}
	g.answerOn(claim.Listener)
	g.shared = rundir.Record{History: claim.Stem + rundir.HistorySuffix, Control: claim.Socket}
	if g.history.path = g.shared.History; o.PrivateHome {
		o.Home = home{Dir: filepath.Join(g.shared.Homes(), "home")}
	}
	if err := g.history.add(line{Options: &o}); err != nil {
		return err
	}
	p, err := start(ctx, o, g.shared, journal.Journal{})
	g.current.Store(p)
	return err
}

// adopt takes over a game that has ended, and whose owner has gone.
func adopt(r rundir.Record) (g *Game, err error) {
	g = &Game{shared: rundir.Record{History: r.History, Control: r.Control}}
	if g.dir, err = rundir.Open(); err != nil {
		return nil, err
	}
	if g.history, err = readHistory(r.History); err != nil {
		return nil, err
	}
	p := &process{Record: r, dir: g.dir, done: make(chan struct{}), end: *r.End}
	close(p.done)
	g.current.Store(p)
	listener, err := rundir.Listen(r.Control)
	if err != nil {
		return nil, err
	}
	g.answerOn(listener)
	go g.server.Serve(g.listener)
	return g, nil
}

// answerOn readies the server for the owner's verbs.
func (g *Game) answerOn(listener net.Listener) {
	g.listener = listener
	g.closing, g.cancel = context.WithCancel(context.Background())
	g.server.Handle = func(call wire.Call) (json.RawMessage, *wire.Error) {
		return envelope.Answer(call, nil, func() int64 { return 0 }, func(r envelope.Request) (any, error) {
			switch r.Params.(type) {
			case rpc.Version:
				return rpc.VersionResult{Version: protocol.Release, Protocol: protocol.Version}, nil
			case catalog.Where:
				return catalog.WhereResult{Socket: g.Record().Socket}, nil
			}
			return g.do(g.closing, r.Params, r.Deadline, call.Gone)
		})
	}
}

// hangUp takes no more verbs, and gives the last reply time to leave.
func (g *Game) hangUp() {
	if g.listener != nil {
		g.cancel()
		g.server.Drain(reapPatience)
		_ = g.listener.Close()
	}
}

// Record describes the game's present process.
func (g *Game) Record() rundir.Record { return g.current.Load().Record }

// Launched describes the game as it was when Start returned.
func (g *Game) Launched() Launched {
	g.busy.Lock()
	defer g.busy.Unlock()
	p := g.current.Load()
	return Launched{rpc.Reply{Tick: 1}, p.Record.PID, p.Record.Socket, p.Record.Name, g.history.options.Paused, p.Headless, p.seed()}
}

// Seed returns the game's seed, or nil if it has none.
func (g *Game) Seed() *int64 { return g.current.Load().seed() }

func (p *process) seed() *int64 {
	if p.seeded == nil || !p.seeded.Random {
		return nil
	}
	return &p.seeded.Seed
}

// Connect returns a client whose errors say how the game ended, if it does, and
// that follows it when it is relaunched.
func (g *Game) Connect(deadline time.Duration) (*rpc.Client, error) {
	c, err := g.current.Load().connect(deadline)
	if err == nil {
		c.Owner, c.Explain = g.shared.Control, func(e *rpc.Error) *rpc.Error { return g.current.Load().explain(e) }
	}
	return c, err
}

// Output returns the game's last lines of output.
func (g *Game) Output() string { return locate.Tail(g.Record().Log) }

// Replaced waits until the process with this pid is gone, and reports whether
// another has taken its place. It is false if ctx ends first.
func (g *Game) Replaced(ctx context.Context, pid int) bool {
	p := g.current.Load()
	if p.Record.PID != pid {
		return true
	}
	select {
	case <-p.done:
	case <-ctx.Done():
		return false
	}
	defer context.AfterFunc(ctx, g.cancel)()
	g.busy.Lock()
	defer g.busy.Unlock()
	return g.current.Load() != p
}

// Wait returns when the game has ended for good, or ctx has.
func (g *Game) Wait(ctx context.Context) {
	for g.Replaced(ctx, g.Record().PID) {
		continue
	}
}

// Ended says how the game ended and whether a client had asked it to. It is nil
// if the game is still there. Call it before Close.
func (g *Game) Ended() (how *rpc.Error, asked bool) {
	p := g.current.Load()
	select {
	case <-p.done:
		return p.ended(), p.asked
	default:
		return nil, false
	}
}

// Stop asks the game to exit, and kills it if that does not work.
func (g *Game) Stop(deadline time.Duration) {
	g.busy.Lock()
	defer g.busy.Unlock()
	g.current.Load().stop(deadline)
}

// Kill ends the game at once, and lets it save nothing.
func (g *Game) Kill() {
	g.busy.Lock()
	defer g.busy.Unlock()
	g.current.Load().kill()
}

// Close stops the game and removes its traces. One that "launch" started and
// that ended unasked stays on record, with its files, for the next command.
func (g *Game) Close(deadline time.Duration) {
	g.hangUp()
	g.busy.Lock()
	defer g.busy.Unlock()
	g.current.Load().close(deadline)
}
