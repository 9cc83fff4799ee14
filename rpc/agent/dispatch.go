package agent

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/internal/ingame/suggest"
	"github.com/ebipilot/ebipilot/internal/ingame/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// handler runs a verb on a connection's goroutine and returns its result.
type handler func(*Agent, caller, catalog.Params) (json.RawMessage, error)

var handlers = map[*catalog.Verb]handler{}

// on makes method the handler of the verb whose parameters it takes.
func on[P rpc.Request[R], R any](method func(*Agent, caller, P) (R, error)) {
	var zero P
	handlers[catalog.Of(zero)] = func(a *Agent, c caller, params catalog.Params) (json.RawMessage, error) {
		p, _ := params.(P) // The verb decoded it.
		result, err := method(a, c, p)
		if err != nil {
			return nil, err
		}
		var b bytes.Buffer
		enc := json.NewEncoder(&b)
		enc.SetEscapeHTML(false)
		err = enc.Encode(result)
		return b.Bytes(), err
	}
}

func (a *Agent) handle(call wire.Call) (json.RawMessage, *wire.Error) {
	if result, ok := answerCompat(call.Method); ok {
		return result, nil
	}
	verb := catalog.Find(call.Method)
	if verb == nil {
		return nil, a.toWire(wire.CodeMethodNotFound, rpc.Errorf(rpc.KindUsage, "unknown method %q%s", call.Method, suggest.Hint(call.Method, catalog.Names())))
	}
	c := caller{gone: call.Gone}
	params, err := decode(verb, call.Params, &c.deadline)
	if err != nil {
		return nil, a.toWire(wire.CodeInvalidParams, rpc.AsError(err, rpc.KindUsage))
	}
	result, err := handlers[verb](a, c, params)
	if err != nil {
		return nil, a.toWire(wire.CodeFailed, rpc.AsError(err, rpc.KindRefused))
	}
	return result, nil
}

// decode reads a verb's parameters, and the deadline that any call may add.
func decode(verb *catalog.Verb, raw json.RawMessage, deadline *time.Duration) (catalog.Params, error) {
	members, err := catalog.Members(raw)
	if err != nil {
		return nil, err
	}
	*deadline = rpc.DefaultDeadline
	if value, ok := take(&members, "deadline"); ok {
		var text string
		_ = json.Unmarshal(value, &text) // Anything but a string fails below.
		if *deadline, err = time.ParseDuration(text); err != nil || *deadline <= 0 {
			return nil, fmt.Errorf(`deadline must be a positive duration, such as "30s", not %.60s`, value)
		}
	}
	return verb.Decode(adaptCompat(verb, members))
}

// take removes a member and returns its value.
func take(members *[]catalog.Member, name string) (json.RawMessage, bool) {
	i := slices.IndexFunc(*members, func(m catalog.Member) bool { return m.Name == name })
	if i < 0 {
		return nil, false
	}
	value := (*members)[i].Value
	*members = slices.Delete(*members, i, i+1)
	return value, true
}

func (a *Agent) toWire(code int, e *rpc.Error) *wire.Error {
	detail := *e
	if detail.Tick == 0 {
		detail.Tick = a.tick.Load()
	}
	data, _ := json.Marshal(detail) // It holds only strings and a number.
	return &wire.Error{Code: code, Message: e.Message, Data: data}
}

// now is the part of a result that every one has.
func (a *Agent) now() rpc.Reply { return rpc.Reply{Tick: a.tick.Load()} }

func ack(r rpc.Reply, err error) (rpc.Ack, error) { return rpc.Ack{Reply: r, Success: true}, err }
