package agent

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// handler runs a verb on a connection's goroutine and returns its result.
type handler func(*Agent, caller, catalog.Params) (result any, err error)

var handlers = map[*catalog.Verb]handler{}

// on makes method the handler of the verb whose parameters it takes.
func on[P rpc.Request[R], R any](method func(*Agent, caller, P) (R, error)) {
	var zero P
	handlers[catalog.Of(zero)] = func(a *Agent, c caller, params catalog.Params) (any, error) {
		p, _ := params.(P) // The verb decoded it.
		return method(a, c, p)
	}
}

var errByHand = errors.New(`this game was started by hand, so its input is not kept and nothing can start it again; start it with "ebipilot launch"`)

func (a *Agent) handle(call wire.Call) (json.RawMessage, *wire.Error) {
	if result, ok := answerCompat(call.Method); ok {
		return result, nil
	}
	return envelope.Answer(call, adaptCompat, a.tick.Load, func(r envelope.Request) (any, error) {
		switch {
		case r.Verb.ForOwner && a.config.Control == "":
			return nil, errByHand
		case r.Verb.ForOwner:
			return nil, fmt.Errorf("the game's owner answers %s; send it to %s", r.Verb.Name, a.config.Control)
		}
		return handlers[r.Verb](a, caller{deadline: r.Deadline, unrecorded: r.NoRecord, gone: call.Gone}, r.Params)
	})
}

// now is the part of a result that every one has.
func (a *Agent) now() rpc.Reply { return rpc.Reply{Tick: a.tick.Load()} }

func ack(r rpc.Reply, err error) (rpc.Ack, error) { return rpc.Ack{Reply: r, Success: true}, err }
