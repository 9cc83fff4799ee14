// Package owner owns a launched game through all of its processes. It keeps the game's
// history, answers the verbs that replace the process (reset, rewind and reload) or that
// outlast it (checkpoint and why), and is not outlived by the game.
//
// The owner is whichever process calls [Start]. A game that is to outlive the command
// that launches it gets a process for that purpose; see [StartSupervised].
package owner

import (
	"context"
	"encoding/json"
	"net"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is a launched game. Any goroutine may use it.
type Game struct {
	current atomic.Pointer[process.Process]
	files   process.OwnerFiles
	// pool is nil unless the game's snapshots are a pool's, and outlast it.
	pool *Pool

	// listener and server answer the owner's verbs.
	listener net.Listener
	server   wire.Server
	// closing ends, by cancel, when the game is closed. That cancels the verb that is under way.
	closing context.Context
	cancel  context.CancelFunc

	// board has the progress of the verb that is under way.
	board progress.Board

	// busy is held while the process may be replaced, and guards log.
	busy sync.Mutex
	log  *history.Log
}

// Launched describes a game that has started.
type Launched struct {
	rpc.Reply
	PID      int    `json:"pid"`
	Socket   string `json:"socket"`
	Name     string `json:"name,omitempty"`
	Paused   bool   `json:"paused"`
	Headless bool   `json:"headless"`
	// Seed is absent if the game has none, or was built so that it cannot have one.
	Seed *int64 `json:"seed,omitempty"`
}

// Start runs a game and waits for its first frame. Every error is an *rpc.Error,
// and leaves nothing behind. The caller must Close the game.
func Start(ctx context.Context, spec process.Spec) (*Game, error) { return start(ctx, spec, nil, nil) }

// start is Start for a game that may be a pool's, and may start from one of the pool's snapshots.
func start(ctx context.Context, spec process.Spec, pool *Pool, from *Snapshot) (*Game, error) {
	spec, err := spec.Pinned()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	claim, err := dir.Claim()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	record := rundir.Record{History: claim.Stem + rundir.HistorySuffix, Control: claim.Socket}
	if spec.PrivateHome {
		spec.Home = process.Home{Dir: filepath.Join(record.Homes(), "home")}
	}
	g := newGame(record, claim.Listener)
	if pool != nil {
		g.pool = pool
		g.files.Snapshots = pool.snapshots
	}
	if err := g.startFirstProcess(ctx, spec, record, from); err != nil {
		g.stopServing()
		g.closeSnapshots()
		dir.Forget(record)
		return nil, err
	}
	go g.server.Serve(g.listener)
	return g, nil
}

func (g *Game) startFirstProcess(ctx context.Context, spec process.Spec, record rundir.Record, from *Snapshot) error {
	var err error
	if spec.Files, err = firstFiles(spec, record); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	if g.log, err = history.NewLog(g.files.History, spec); err != nil {
		return err
	}
	var first *process.Process
	if from == nil {
		first, err = process.Start(ctx, spec, g.files, journal.Journal{})
	} else {
		first, err = from.snapshot.Restore(ctx, spec, g.files, from.past)
	}
	g.current.Store(first)
	return err
}

func (g *Game) closeSnapshots() {
	if g.pool == nil {
		g.files.Snapshots.Close()
	}
}

// Adopt takes over a game that has ended, and whose owner has gone. The caller must Close it.
func Adopt(ended rundir.Record) (*Game, error) {
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	log, err := history.ReadLog(ended.History)
	if err != nil {
		return nil, err
	}
	listener, err := rundir.Listen(ended.Control)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	g := newGame(ended, listener)
	g.log = log
	g.current.Store(process.Adopt(dir, ended))
	go g.server.Serve(g.listener)
	return g, nil
}

func newGame(record rundir.Record, listener net.Listener) *Game {
	files := process.OwnerFiles{History: record.History, Control: record.Control}
	files.Snapshots = process.NewSnapshots(record.Homes())
	g := &Game{files: files, listener: listener}
	g.closing, g.cancel = context.WithCancel(context.Background())
	g.server.Handle = g.answer
	return g
}

// answer handles a call on the owner's socket.
func (g *Game) answer(call wire.Call) (json.RawMessage, *wire.Error) {
	noTick := func() int64 { return 0 }
	return envelope.Answer(call, nil, noTick, func(r envelope.Request) (any, error) {
		switch r.Params.(type) {
		case rpc.Version:
			return rpc.VersionResult{Version: protocol.Release, Protocol: protocol.Version}, nil
		case catalog.Where:
			return catalog.WhereResult{Socket: g.Record().Socket}, nil
		case catalog.Progress:
			return catalog.ProgressResult{Text: g.board.Describe(g.closing)}, nil
		}
		return request{game: g, deadline: r.Deadline, callerGone: call.Gone}.run(g.closing, r.Params)
	})
}

// stopServing takes no more verbs, and gives the last reply time to leave.
func (g *Game) stopServing() {
	g.cancel()
	g.server.Drain(process.ReapTimeout)
	_ = g.listener.Close()
}

// Record describes the game's present process. It has an End if that is gone.
func (g *Game) Record() rundir.Record { return g.current.Load().CurrentRecord() }

// Launched describes the game as it was when Start returned.
func (g *Game) Launched() Launched {
	g.busy.Lock()
	defer g.busy.Unlock()
	p := g.current.Load()
	return Launched{
		Reply:    rpc.Reply{Tick: 1},
		PID:      p.Record.PID,
		Socket:   p.Record.Socket,
		Name:     p.Record.Name,
		Paused:   g.log.Spec.Paused,
		Headless: p.Headless,
		Seed:     p.Seed(),
	}
}

// Seed returns the game's seed, or nil if it has none.
func (g *Game) Seed() *int64 { return g.current.Load().Seed() }

// ControlsFiles is false for a game that was built so that its files are always the real ones.
func (g *Game) ControlsFiles() bool { return g.current.Load().ControlsFiles() }

// Connect returns a client for the present process, or says how that ended.
func (g *Game) Connect(deadline time.Duration) (*rpc.Client, error) {
	return g.current.Load().Connect(deadline)
}

// Explain replaces the error for a game that has gone away with how its process ended.
func (g *Game) Explain(e *rpc.Error) *rpc.Error { return g.current.Load().Explain(e) }

// AwaitReplacement waits until the process with this pid is gone, and reports whether
// another has taken its place. It returns false if ctx ends first.
func (g *Game) AwaitReplacement(ctx context.Context, pid int) bool {
	old := g.current.Load()
	if old.Record.PID != pid {
		return true
	}
	select {
	case <-old.Done():
	case <-ctx.Done():
		return false
	}
	// A relaunch that is under way holds the lock, so it has to end with ctx too.
	stopWatching := context.AfterFunc(ctx, g.cancel)
	defer stopWatching()
	g.busy.Lock()
	defer g.busy.Unlock()
	return g.current.Load() != old
}

// Wait returns when the game has ended for good, or ctx has.
func (g *Game) Wait(ctx context.Context) {
	for g.AwaitReplacement(ctx, g.Record().PID) {
		continue
	}
}

// Ended says how the game ended, and whether a client had asked it to. The error is nil
// if the game is still there. Call it before Close.
func (g *Game) Ended() (how *rpc.Error, asked bool) { return g.current.Load().Ended() }

// StartOver replaces the game with a paused one at its first tick, which sees the files as they were then.
func (g *Game) StartOver(ctx context.Context) error {
	g.busy.Lock()
	defer g.busy.Unlock()
	r := request{game: g}
	defer r.process().Record.EndRelaunch()
	_, err := r.replace(ctx, g.log.Spec, history.Moment{Past: journal.Journal{Tick: 1}}, true)
	return err
}

// Snapshots returns the keeper of the game's snapshots.
func (g *Game) Snapshots() *process.Snapshots { return g.files.Snapshots }

// Stop asks the game to exit, and kills it if that does not work.
func (g *Game) Stop(deadline time.Duration) {
	g.busy.Lock()
	defer g.busy.Unlock()
	g.current.Load().Stop(deadline)
}

// Kill ends the game at once, so that it saves nothing.
func (g *Game) Kill() {
	g.busy.Lock()
	defer g.busy.Unlock()
	g.current.Load().Kill()
}

// Close stops the game and removes its files. A game that "launch" started and that
// ended unasked stays on record, with its files, for the next command.
func (g *Game) Close(deadline time.Duration) {
	g.stopServing()
	g.busy.Lock()
	defer g.busy.Unlock()
	g.closeSnapshots()
	g.current.Load().Close(deadline)
}
