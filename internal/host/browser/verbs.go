package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/hostfiles"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// A page has one thread, so a game that is in a busy loop keeps its agent from answering anything. The
// tab then answers in the agent's place.

const (
	// checkInterval is how often a call that waits looks for a stall, and for its caller.
	checkInterval = 20 * time.Millisecond
	// quickTimeout is how long a page may be silent before ping, status and exit take it to be stuck.
	quickTimeout = 2 * time.Second
	// versionTimeout is less than a client allows for version, by which it finds out whether a game is there at all.
	versionTimeout = time.Second
	// leastTimeout is well above the time between the signs of life of a page that is idle.
	leastTimeout = 750 * time.Millisecond
)

var (
	errStuck  = errors.New("the page is stuck")
	errHungUp = rpc.Errorf(rpc.KindInterrupted, "the caller hung up")
)

// watchdog follows a page's signs of life. Any goroutine may use it.
type watchdog struct {
	// lastMessage is a realtime.Elapsed.
	lastMessage atomic.Int64
	// working counts the pieces of the agent's long work that are under way.
	working atomic.Int64
}

func (w *watchdog) noteMessage() { w.lastMessage.Store(int64(realtime.Elapsed())) }

func (w *watchdog) noteWork(begins bool) {
	if begins {
		w.working.Add(1)
	} else {
		w.working.Add(-1)
	}
}

func (w *watchdog) silence() time.Duration {
	return realtime.Elapsed() - time.Duration(w.lastMessage.Load())
}

// isStuckFor reports whether a call of a verb, with a deadline, is to wait no longer. verb may be nil.
func (w *watchdog) isStuckFor(verb *catalog.Verb, deadline time.Duration) bool {
	switch verb {
	case catalog.Of(rpc.Version{}):
		return w.silence() >= versionTimeout
	case catalog.Of(rpc.Ping{}), catalog.Of(rpc.Status{}), catalog.Of(rpc.Exit{}):
		deadline = min(deadline, quickTimeout)
	}
	return w.working.Load() == 0 && w.silence() >= max(deadline, leastTimeout)
}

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
	return &rpc.Error{
		Kind: rpc.KindStalled,
		Message: fmt.Sprintf("the game is stalled: its page has been busy for %v at tick %d; %s",
			t.watch.silence().Round(precision), tick, bridge.StallStacks.Refusal().Message),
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
