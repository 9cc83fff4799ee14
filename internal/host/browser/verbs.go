package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// A page has one thread, so a game that is in a busy loop keeps its agent from answering anything. The
// tab then answers in the agent's place.

// checkInterval is how often a call that waits looks for a stall, and for its caller.
const checkInterval = 20 * time.Millisecond

var (
	errStuck  = errors.New("the page is stuck")
	errHungUp = rpc.Errorf(rpc.KindInterrupted, "the caller hung up")
)

// answer handles a call on the game's socket.
func (t *Tab) answer(call wire.Call) (json.RawMessage, *wire.Error) {
	verb := catalog.Find(call.Method)
	if verb == catalog.Of(rpc.Logs{}) {
		return envelope.Answer(call, nil, t.tick.Load, t.answerAlone)
	}
	response, err := t.forward(verb, call)
	switch {
	case errors.Is(err, errStuck):
		return t.answerForStuckPage(verb, call)
	case err != nil:
		return nil, envelope.Refuse(err, t.tick.Load)
	}
	return response.Result, response.Error
}

func (t *Tab) answerForStuckPage(verb *catalog.Verb, call wire.Call) (json.RawMessage, *wire.Error) {
	switch verb {
	case catalog.Of(rpc.Version{}), catalog.Of(rpc.Status{}), catalog.Of(rpc.Exit{}):
		return envelope.Answer(call, nil, t.tick.Load, t.answerAlone)
	default:
		return nil, envelope.Refuse(t.stall(), t.tick.Load)
	}
}

// forward has the page answer a call. It fails with errStuck if the page is silent for too long.
func (t *Tab) forward(verb *catalog.Verb, call wire.Call) (bridge.Response, error) {
	deadline := envelope.DeadlineOf(call)
	if t.over.Err() == nil && t.watch.isStuckFor(verb, deadline) {
		// The page would act on the call if it ever came back.
		return bridge.Response{}, errStuck
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)
	go func() {
		check := time.NewTicker(checkInterval)
		defer check.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-check.C:
			}
			if call.Gone() {
				cancel(errHungUp)
			}
			if t.watch.isStuckFor(verb, deadline) {
				cancel(errStuck)
			}
		}
	}()
	return bridge.Verb.Ask(ctx, t.page, bridge.Request{Method: call.Method, Params: call.Params})
}

// answerAlone answers one of the verbs that can do without the page. Its result is of that verb's type.
func (t *Tab) answerAlone(request envelope.Request) (result any, err error) {
	reply := rpc.Reply{Tick: t.tick.Load()}
	switch p := request.Params.(type) {
	case rpc.Logs:
		return hostfiles.ReadLog(t.relay.log, reply.Tick, p)
	case rpc.Version:
		return rpc.VersionResult{Reply: reply, Version: protocol.Release, Protocol: protocol.Version}, nil
	case rpc.Status:
		return t.stalledStatus(), nil
	case rpc.Exit:
		t.relay.report(handoff.Event{Stage: handoff.Exiting})
		t.Kill()
		return rpc.ExitResult{Ack: rpc.Ack{Reply: reply, Success: true}, PID: t.chrome.pid}, nil
	default:
		return nil, t.stall()
	}
}

func (t *Tab) stall() *rpc.Error {
	const precision = 100 * time.Millisecond
	tick := t.tick.Load()
	silence, _ := t.watch.silence()
	return &rpc.Error{
		Kind: rpc.KindStalled,
		Message: fmt.Sprintf("the game is stalled: its page has been busy for %v at tick %d; %s",
			silence.Round(precision), tick, bridge.StallStacks.Refusal().Message),
		Cause: &rpc.Cause{Kind: rpc.CauseStall, Tick: tick},
	}
}

// stalledStatus has what is known without the page.
func (t *Tab) stalledStatus() rpc.StatusResult {
	config := t.options.Config
	stall := t.stall()
	return rpc.StatusResult{
		Reply:        rpc.Reply{Tick: stall.Cause.Tick},
		PID:          t.chrome.pid,
		Name:         config.Name,
		Socket:       t.socket.path,
		Phase:        rpc.Stalled,
		Problem:      stall.Message,
		Cause:        stall.Cause,
		Headless:     config.Headless,
		Version:      protocol.Release,
		Browser:      t.chrome.product,
		Device:       config.Device,
		Unavailable:  bridge.Unavailable(),
		Controlled:   []string{},
		Uncontrolled: []string{},
		OwnerSocket:  config.Control,
	}
}
