// Package envelope is what a game and its owner share in answering a verb on the
// wire: the fields that any call may have, and the form of results and failures.
package envelope

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Request is a call that has been decoded.
type Request struct {
	Verb     *catalog.Verb
	Params   catalog.Params
	Deadline time.Duration
	NoRecord bool
}

// Adapter may rewrite a call's fields before they are decoded.
type Adapter func(*catalog.Verb, []catalog.Member) []catalog.Member

// Answer decodes a call, has handle run it, and encodes what comes of that.
// tick is for failures that do not have one. adapt may be nil.
func Answer(call wire.Call, adapt Adapter, tick func() int64, handle func(Request) (result any, err error)) (json.RawMessage, *wire.Error) {
	fail := func(code int, e *rpc.Error) (json.RawMessage, *wire.Error) {
		detail := *e
		detail.Message = words.Clip(e.Message, words.MaxMessage)
		if detail.Tick == 0 {
			detail.Tick = tick()
		}
		data, _ := json.Marshal(detail) // It holds only strings and numbers.
		return nil, &wire.Error{Code: code, Message: detail.Message, Data: data}
	}
	r := Request{Verb: catalog.Find(call.Method), Deadline: rpc.DefaultDeadline}
	if r.Verb == nil {
		return fail(wire.CodeMethodNotFound, rpc.Errorf(rpc.KindUsage, "unknown method %q%s", call.Method, words.Hint(call.Method, catalog.Names())))
	}
	if err := r.decode(call.Params, adapt); err != nil {
		return fail(wire.CodeInvalidParams, rpc.AsError(err, rpc.KindUsage))
	}
	result, err := handle(r)
	var encoded json.RawMessage
	if err == nil {
		encoded, err = words.JSON(result)
	}
	if err != nil {
		return fail(wire.CodeFailed, rpc.AsError(err, rpc.KindRefused))
	}
	return encoded, nil
}

func (r *Request) decode(raw json.RawMessage, adapt Adapter) error {
	members, err := catalog.Members(raw)
	if err != nil {
		return err
	}
	if value, ok := Take(&members, "deadline"); ok {
		var text string
		_ = json.Unmarshal(value, &text) // Anything but a string fails below.
		if r.Deadline, err = time.ParseDuration(text); err != nil || r.Deadline <= 0 {
			return fmt.Errorf(`deadline must be a positive duration, such as "30s", not %.60s`, value)
		}
	}
	if value, ok := Take(&members, "no_record"); ok && json.Unmarshal(value, &r.NoRecord) != nil {
		return fmt.Errorf("no_record must be true or false, not %.60s", value)
	}
	if adapt != nil {
		members = adapt(r.Verb, members)
	}
	r.Params, err = r.Verb.Decode(members)
	return err
}

// Take removes a member and returns its value.
func Take(members *[]catalog.Member, name string) (json.RawMessage, bool) {
	i := slices.IndexFunc(*members, func(m catalog.Member) bool { return m.Name == name })
	if i < 0 {
		return nil, false
	}
	value := (*members)[i].Value
	*members = slices.Delete(*members, i, i+1)
	return value, true
}
