package agent

import (
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/custom"
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on((*Agent).custom)
	on(func(a *Agent, c caller, _ rpc.ListCustom) (rpc.ListCustomResult, error) {
		return read(a, c, func(reply rpc.Reply) (rpc.ListCustomResult, error) {
			return rpc.ListCustomResult{Reply: reply, Commands: custom.Names()}, nil
		})
	})
}

func (a *Agent) custom(c caller, p rpc.Custom) (rpc.CustomResult, error) {
	call := commandCall{agent: a, deadline: c.deadline, recorded: !c.unrecorded}
	return await(a, c, func(int64) (rpc.CustomResult, bool, error) {
		response, err := call.poll(p.Name, p.Request)
		if errors.Is(err, state.ErrPending) {
			return rpc.CustomResult{Reply: a.now()}, p.Async, nil
		}
		return rpc.CustomResult{Reply: a.now(), Response: response}, true, err
	})
}

// exchange is the Context of one call of a handler.
type exchange struct {
	request  string
	started  time.Duration
	response atomic.Pointer[string]
}

func (e *exchange) Request() string { return e.request }

func (e *exchange) Respond(response string) { e.response.CompareAndSwap(nil, &response) }

// commandCall runs a custom command on the game loop, one call at a time.
type commandCall struct {
	agent    *Agent
	deadline time.Duration
	// recorded is not set for a call that a condition makes, which is meant as a read.
	recorded bool
	pending  *exchange
}

// poll calls the handler, unless an earlier call is still unanswered, and
// returns the answer or state.ErrPending.
func (c *commandCall) poll(name, request string) (string, error) {
	if c.pending == nil {
		if exporter, ok := custom.Exporter(name); ok && custom.Lookup(name) == nil {
			response, err := custom.ReadExporter(exporter, request)
			return response, stateError(err)
		}
		err := c.agent.canAct()
		if err == nil {
			c.pending, err = c.start(name, request)
		}
		if err != nil {
			return "", err
		}
	}
	if response := c.pending.response.Load(); response != nil {
		c.pending = nil
		return *response, nil
	}
	if realtime.Elapsed()-c.pending.started >= c.deadline {
		return "", rpc.Errorf(rpc.KindTimeout, "the custom command %q has not answered after %v; its handler must call Respond", name, c.deadline)
	}
	return "", state.ErrPending
}

// start calls the handler.
func (c *commandCall) start(name, request string) (e *exchange, err error) {
	handler := custom.Lookup(name)
	if handler == nil {
		return nil, unknownCommand(name)
	}
	c.agent.noteCall(rpc.Custom{Name: name, Request: request}, !c.recorded)
	e = &exchange{request: request, started: realtime.Elapsed()}
	c.agent.watch.enter("the handler of " + name)
	determinism.Enter()
	defer func() {
		c.agent.watch.leave()
		determinism.Leave()
		if value := recover(); value != nil {
			err = &rpc.Error{
				Kind:    rpc.KindHandler,
				Message: fmt.Sprintf("the custom command %q panicked: %v", name, value),
				Stack:   gameFrames(string(debug.Stack())),
			}
		}
	}()
	handler(e)
	return e, nil
}

func unknownCommand(name string) error {
	hint := words.HintOrList(name, custom.Names())
	if hint == "" {
		hint = "; the game has registered none"
	}
	return rpc.Errorf(rpc.KindNotFound, "unknown custom command %q%s", name, hint)
}
