package instance

import (
	"errors"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// stuckCheckInterval is how often a game that was asked to exit is checked for a stall.
const stuckCheckInterval = 5 * time.Millisecond

// Stop fails the requests in progress and closes the socket. err is what
// RunGame is about to return.
func (in *Instance) Stop(err error) {
	process := in.game.Process
	exited := in.describeEnd(err)
	process.Report(handoff.Event{Stage: handoff.Ended, Message: exited.Message, Cause: exited.Cause})
	in.end(exited)
	// What follows RunGame is the game's own code again.
	process.Runtime.Enter()
}

func (in *Instance) describeEnd(err error) *rpc.Error {
	tick := in.game.Loop.Tick()
	if err == nil || errors.Is(err, in.game.Engine.Termination) {
		return &rpc.Error{
			Kind:    rpc.KindExited,
			Message: fmt.Sprintf("the game exited at tick %d", tick),
			Cause:   &rpc.Cause{Kind: rpc.CauseQuit, Tick: tick},
		}
	}
	text := err.Error()
	message := fmt.Sprintf("RunGame failed at tick %d: %v", tick, err)
	if in.game.Process.Launched() && !in.game.Loop.Ready() {
		// The owner gives this as the reason why the launch failed.
		message = text
	}
	return &rpc.Error{
		Kind:    rpc.KindExited,
		Message: message,
		Cause:   &rpc.Cause{Kind: rpc.CauseError, Message: words.Clip(text, words.MaxMessage), Tick: tick},
	}
}

// end refuses further work, and gives the replies that are due time to leave
// before the process does. Any goroutine may call it.
func (in *Instance) end(why *rpc.Error) {
	in.game.Loop.Tasks().Close(why)
	in.game.Socket.Close()
	in.game.Socket.Drain()
}

// exit asks the game to return from RunGame. Any goroutine may call it.
func (in *Instance) exit(deadline time.Duration) {
	in.game.Process.Report(handoff.Event{Stage: handoff.Exiting})
	if first := in.game.Loop.Quit(); first {
		go in.forceExit(deadline)
	}
}

// forceExit ends the process if it does not end by itself: soon if the game
// loop is stuck, and at the deadline if anything else holds it up.
func (in *Instance) forceExit(deadline time.Duration) {
	gameLoop := in.game.Loop
	realtime.Poll(deadline, stuckCheckInterval, func() bool {
		return gameLoop.Watchdog().Stuck(watchdog.StallTimeout)
	})
	why := rpc.Errorf(rpc.KindExited, "the game did not exit when asked at tick %d, and has been ended", gameLoop.Tick())
	warn(in.game.Process, why.Message)
	in.end(why)
	in.game.Process.Abort()
}
