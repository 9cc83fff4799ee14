package fakeengine

import (
	"encoding/json"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/instance"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is the whole agent, running on a fake engine in a fake process. It has no socket.
type Game struct {
	Instance *instance.Instance
	// HungUp, once set, makes every caller seem to have gone.
	HungUp atomic.Bool
	// Ended is closed once the engine has returned, and the agent has been told.
	Ended chan struct{}
}

// Start runs the agent on a goroutine of its own, as RunGame would. Call Stop after it.
func Start(engine *Engine, process *Process) *Game {
	g := &Game{
		Instance: instance.New(engine.Adapter(), process.Process),
		Ended:    make(chan struct{}),
	}
	engine.FilterInput = g.Instance.Input
	engine.Attach(g.Instance.Loop())
	go func() {
		defer close(g.Ended)
		g.Instance.Stop(engine.Run())
	}()
	return g
}

// Stop ends the game, and waits for that.
func (g *Game) Stop() {
	g.Instance.Loop().Quit()
	<-g.Ended
}

// Call sends a request to the dispatcher, and returns its result or its failure.
func (g *Game) Call(method, params string) (json.RawMessage, *rpc.Error) {
	call := wire.Call{Method: method, Params: json.RawMessage(params), Gone: g.HungUp.Load}
	result, refusal := g.Instance.Handle(call)
	if refusal == nil {
		return result, nil
	}
	var failure rpc.Error
	if err := json.Unmarshal(refusal.Data, &failure); err != nil {
		panic(err)
	}
	return nil, &failure
}

// Advance waits while a synctest clock moves on by d.
func Advance(d time.Duration) { pass(d) }
