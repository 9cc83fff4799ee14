package verbs

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

var commandChange = change[rpc.Custom, *exchange]{check: checkCommand, apply: callCommand}

func init() {
	onRecorded(commandChange, runCustom)
	on(listCustom)
}

func listCustom(g *Game, r request, _ rpc.ListCustom) (rpc.ListCustomResult, error) {
	return read(g, r, func() (rpc.ListCustomResult, error) {
		return rpc.ListCustomResult{Reply: g.reply(), Commands: registry.CommandNames()}, nil
	})
}

func runCustom(g *Game, r request, p rpc.Custom) (rpc.CustomResult, error) {
	commands := &commandCaller{game: g, request: r}
	var response string
	poll := func(int64) (done bool, err error) {
		response, err = commands.poll(p.Name, p.Request)
		if errors.Is(err, state.ErrPending) {
			return p.Async, nil
		}
		return true, err
	}
	return await(g, r, poll, func() rpc.CustomResult {
		return rpc.CustomResult{Reply: g.reply(), Response: response}
	})
}

// exchange is the registry.CommandContext of one call of a command. The game may use it from any goroutine.
type exchange struct {
	request  string
	started  time.Duration
	response atomic.Pointer[string]
}

func (e *exchange) Request() string { return e.request }

func (e *exchange) Respond(response string) { e.response.CompareAndSwap(nil, &response) }

// commandCaller calls custom commands for one request, one call at a time. It belongs to
// the game loop.
type commandCaller struct {
	game    *Game
	request request
	// pending is the call that has yet to be answered, or nil.
	pending *exchange
}

// poll calls the command, unless an earlier call is still unanswered, and
// returns the answer or state.ErrPending.
func (c *commandCaller) poll(name, text string) (string, error) {
	if c.pending == nil {
		if exporter, ok := registry.ExporterForCommand(name); ok && registry.Command(name) == nil {
			response, err := state.ReadExporter(exporter, text)
			return response, stateError(err)
		}
		call, err := commandChange.commit(c.game, c.request, rpc.Custom{Name: name, Request: text})
		if err != nil {
			return "", err
		}
		c.pending = call
	}
	if response := c.pending.response.Load(); response != nil {
		c.pending = nil
		return *response, nil
	}
	deadline := c.request.caller.Deadline
	if realtime.Elapsed()-c.pending.started >= deadline {
		return "", rpc.Errorf(rpc.KindTimeout,
			"the custom command %q has not answered after %v; its handler must call Respond", name, deadline)
	}
	return "", state.ErrPending
}

func checkCommand(_ *Game, p rpc.Custom) error {
	if registry.Command(p.Name) == nil {
		return unknownCommand(p.Name)
	}
	return nil
}

func unknownCommand(name string) error {
	hint := words.DidYouMeanOrChoices(name, registry.CommandNames())
	if hint == "" {
		hint = "; the game has registered none"
	}
	return rpc.Errorf(rpc.KindNotFound, "unknown custom command %q%s", name, hint)
}

// callCommand calls the game's handler of a command. A panic there fails only the request.
func callCommand(g *Game, p rpc.Custom) (call *exchange, err error) {
	handle := registry.Command(p.Name)
	if handle == nil {
		// Another goroutine has unregistered the command since checkCommand.
		return nil, unknownCommand(p.Name)
	}
	defer func() {
		if value := recover(); value != nil {
			err = &rpc.Error{
				Kind:    rpc.KindHandler,
				Message: fmt.Sprintf("the custom command %q panicked: %v", p.Name, value),
				Stack:   watchdog.GameFrames(string(debug.Stack())),
			}
		}
	}()
	call = &exchange{request: p.Request, started: realtime.Elapsed()}
	g.Loop.CallGame("the handler of "+p.Name, func() { handle(call) })
	return call, nil
}
