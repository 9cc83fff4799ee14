package agent

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/globals"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// Agent controls one run of RunGame.
type Agent struct {
	*process
	engine Engine
	root   *state.Game

	server   wire.Server
	listener net.Listener // Nil if a game started by hand could not listen.
	dir      rundir.Dir
	socket   string

	// The game loop writes these, and any goroutine reads them.
	tick   atomic.Int64
	paused atomic.Bool
	// driven is set once the agent, and no longer the engine, paces the game.
	driven atomic.Bool
	crash  atomic.Pointer[rpc.Error]
	watch  watch

	quit    atomic.Bool
	closing chan struct{} // Closed once ended is set.
	wake    chan struct{}
	waiting atomic.Bool // The inbox has tasks.

	mu    sync.Mutex
	inbox []*task
	ended *rpc.Error // Why no more tasks are taken.

	// The rest belongs to the game loop.
	active         []*task
	drawn          bool
	stale          bool // The last tick has had no Draw.
	late           bool // It is getting it now.
	ready          bool // The first frame is done with, and the game is up.
	resized        bool // The size that the engine read for this frame is out of date.
	pace           pace
	devices        virtual.Devices
	gestures       []*gesture
	strayFailure   error             // Of an async timeline, in this tick.
	seen           *virtual.Snapshot // The last tick's input.
	lastWheel      rpc.XY
	counters       probe.Counters
	meter          meter
	recorder       recorder
	replayFailures []string
	prints         uint32    // As the log was last marked.
	age            stopwatch // Game time.
	rolling        *rolling  // Nil unless frames are kept.
}

// Start opens the game's socket. RunGame calls it, and then Stop.
//
// A game started by hand runs on without a socket if it cannot have one, as it
// would on the stock engine. A launched game would be of no use, so it fails.
func Start(engine Engine) (*Agent, error) {
	a := &Agent{
		process: thisProcess(), engine: engine, seen: &virtual.Snapshot{},
		closing: make(chan struct{}), wake: make(chan struct{}, 1),
	}
	a.root = &state.Game{Value: engine.Root, Variables: globals.Packages}
	a.paused.Store(a.config.Paused)
	a.driven.Store(a.launched() || a.config.Headless)
	a.pace.setFactor(1)
	a.server.Handle = a.handle
	if a.config.Width > 0 {
		engine.Resize(a.config.Width, a.config.Height)
	}
	a.devices.SetView(a.config.Desktop)
	a.devices.Log, a.recorder.tracker = a.noteOp, journal.NewTracker()
	determinism.Begin()
	a.catchUp()

	err := a.listen()
	a.agent.Store(a)
	switch {
	case err != nil && a.launched():
		a.report(handoff.Event{Stage: handoff.Failed, Message: err.Error()})
		determinism.Enter()
		return nil, fmt.Errorf("ebipilot: %w", err)
	case err != nil:
		fmt.Fprintln(os.Stderr, "ebipilot: this game cannot be controlled:", err)
	case a.config.Headless && !a.launched() && os.Getenv(handoff.EnvHeadless) == "":
		fmt.Fprintf(os.Stderr, "ebipilot: there is no display, so the game runs headless (pid %d)\n", os.Getpid())
	}
	return a, nil
}

func (a *Agent) listen() (err error) {
	if a.dir = rundir.Dir(a.config.RuntimeDir); a.dir == "" {
		if a.dir, err = rundir.Open(); err != nil {
			return err
		}
	}
	a.socket = cmp.Or(a.config.Socket, a.dir.Socket(os.Getpid()))
	if a.listener, err = rundir.Listen(a.socket); err != nil {
		return err
	}
	go a.server.Serve(a.listener)
	if a.launched() {
		return nil
	}
	executable, _ := os.Executable() // It only labels the game in a list.
	record := rundir.Record{PID: os.Getpid(), Target: executable, Socket: a.socket, Owner: rundir.OwnerNone, Started: realtime.Now()}
	if isTest() {
		record.Owner = rundir.OwnerTest
	}
	return a.dir.Save(record)
}

func (a *Agent) closeSocket() {
	if a.listener == nil {
		return
	}
	_ = a.listener.Close()
	if !a.launched() {
		a.dir.Forget(rundir.Record{PID: os.Getpid()})
	}
}

// Stop fails the requests in progress and closes the socket. err is what
// RunGame is about to return.
func (a *Agent) Stop(err error) {
	tick := a.tick.Load()
	why := fmt.Sprintf("the game exited at tick %d", tick)
	if err != nil && !errors.Is(err, a.engine.Termination) {
		if why = fmt.Sprintf("RunGame failed at tick %d: %v", tick, err); a.launched() && !a.ready {
			why = err.Error()
		}
	}
	a.report(handoff.Event{Stage: handoff.Ended, Message: why})
	a.end(why)
	determinism.Enter() // What follows RunGame is the game's again.
}

// end refuses further work, and gives the replies that are due time to leave
// before the process does.
func (a *Agent) end(why string) {
	a.mu.Lock()
	if a.ended == nil {
		a.ended = rpc.Errorf(rpc.KindExited, "%s", why)
		close(a.closing)
	}
	a.mu.Unlock()
	a.closeSocket()
	a.server.Drain(time.Second)
}
