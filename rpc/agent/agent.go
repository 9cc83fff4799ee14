// Package agent has the entry points through which a patched engine reaches ebipilot.
// The work is done by the packages under internal/game; package instance there says
// how they fit together.
//
// The exported names are for the engine patches alone. They are not for games, and they
// change together with the patches.
package agent

import (
	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/instance"
	"github.com/ebipilot/ebipilot/internal/game/loop"
)

// These describe the engine to the agent.
type (
	// Engine is the functions through which the agent works the engine.
	Engine = loop.Engine
	// Description is how the engine is set up.
	Description = loop.Description
	// WindowState is what the game has set for its window, and whether it has focus.
	WindowState = loop.WindowState
	// Callback names one of the game's methods.
	Callback = loop.Callback
)

// The methods that the engine calls.
const (
	Layout = loop.Layout
	Update = loop.Update
	Draw   = loop.Draw
)

// Agent controls one run of RunGame. Unless its comment says otherwise, a method belongs
// to the game loop's goroutine.
type Agent struct {
	instance *instance.Instance
	loop     *loop.Loop
}

// Start opens the game's socket. RunGame calls it, and then Stop.
func Start(engine Engine) (*Agent, error) {
	started, err := instance.Start(engine, gameproc.This())
	if err != nil {
		return nil, err
	}
	return &Agent{instance: started, loop: started.Loop()}, nil
}

// Stop fails the requests in progress and closes the socket. err is what
// RunGame is about to return.
func (a *Agent) Stop(err error) { a.instance.Stop(err) }

// Frame is called at the top of each of the engine's frames. It either leaves the frame
// to the engine, or takes it over, runs at most one tick, and returns true.
func (a *Agent) Frame() (handled bool, err error) { return a.loop.Frame() }

// Run calls one of the game's methods, whoever paces the game.
func (a *Agent) Run(callback Callback, method func() error) error {
	return a.loop.Run(callback, method)
}

// SkipsDraw reports whether the tick under way is to end without a Draw. If so,
// it has ended.
func (a *Agent) SkipsDraw() (bool, error) { return a.loop.SkipsDraw() }

// Drives reports whether the agent paces the game. Any goroutine may call it.
func (a *Agent) Drives() bool { return a.loop.Drives() }

// Busy reports whether the agent needs frames to keep coming, also when the
// game has asked to stand still while unfocused or between events. It is
// called while the game loop waits.
func (a *Agent) Busy() bool { return a.instance.Busy() }

// Input turns what the real devices did in the tick that is starting into what
// the game is to see. The agent keeps s, to report on it.
func (a *Agent) Input(s *Snapshot) { a.instance.Input(s) }

// Records reports whether the agent needs the real gamepads' controls.
func (a *Agent) Records() bool { return a.instance.Records() }

// View is called before each tick that the agent runs, with the real window's
// view or, if there is none, zero. It returns the parts to be replaced.
func (a *Agent) View(actual View) View { return a.instance.View(actual) }
