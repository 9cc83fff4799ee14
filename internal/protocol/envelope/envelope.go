// Package envelope turns a call on the wire into a verb's parameters, and the verb's
// result or error into a reply. A game and its owner both answer calls through it, so
// they agree on the form of errors and on the two fields that any call may have:
// "deadline" and "no_record".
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

// Request is a call that has been decoded and checked.
type Request struct {
	Verb   *catalog.Verb
	Params catalog.Params
	// Deadline is how long the call may go without the game making progress.
	Deadline time.Duration
	// NoRecord leaves what the call does out of the recording.
	NoRecord bool
}

// Adapter may rewrite a call's fields before they are decoded.
type Adapter func(*catalog.Verb, []catalog.Member) []catalog.Member

// Handler runs a request. Its result, of the verb's result type, is sent as JSON.
type Handler func(Request) (result any, err error)

// Answer decodes a call, has handle run it, and encodes the result or the error. It calls
// tick for the tick of an error that has none. adapt may be nil.
func Answer(call wire.Call, adapt Adapter, tick func() int64, handle Handler) (json.RawMessage, *wire.Error) {
	verb := catalog.Find(call.Method)
	if verb == nil {
		hint := words.DidYouMean(call.Method, catalog.Names())
		unknown := rpc.Errorf(rpc.KindUsage, "unknown method %q%s", call.Method, hint)
		return nil, encodeError(wire.CodeMethodNotFound, unknown, tick)
	}
	request, err := decode(verb, call.Params, adapt)
	if err != nil {
		return nil, encodeError(wire.CodeInvalidParams, rpc.AsError(err, rpc.KindUsage), tick)
	}
	result, err := handle(request)
	if err != nil {
		return nil, Refuse(err, tick)
	}
	encoded, err := words.JSON(result)
	if err != nil {
		return nil, Refuse(err, tick)
	}
	return encoded, nil
}

// Refuse returns the reply to a call that has failed.
func Refuse(err error, tick func() int64) *wire.Error {
	return encodeError(wire.CodeFailed, rpc.AsError(err, rpc.KindRefused), tick)
}

// DeadlineOf returns a call's deadline, without decoding the rest. If that is malformed, it returns the default.
func DeadlineOf(call wire.Call) time.Duration {
	members, _ := catalog.Members(call.Params)
	value, _ := Take(&members, "deadline")
	if deadline, err := parseDeadline(value); err == nil {
		return deadline
	}
	return rpc.DefaultDeadline
}

// encodeError returns a JSON-RPC error that has a copy of failure as its data.
func encodeError(code int, failure *rpc.Error, tick func() int64) *wire.Error {
	detail := *failure
	detail.Message = words.Clip(failure.Message, words.MaxMessage)
	if detail.Tick == 0 {
		detail.Tick = tick()
	}
	data, _ := json.Marshal(detail) // It holds only strings and numbers, which always encode.
	return &wire.Error{Code: code, Message: detail.Message, Data: data}
}

func decode(verb *catalog.Verb, params json.RawMessage, adapt Adapter) (Request, error) {
	members, err := catalog.Members(params)
	if err != nil {
		return Request{}, err
	}
	request := Request{Verb: verb, Deadline: rpc.DefaultDeadline}
	if value, ok := Take(&members, "deadline"); ok {
		request.Deadline, err = parseDeadline(value)
		if err != nil {
			return Request{}, err
		}
	}
	if value, ok := Take(&members, "no_record"); ok {
		if err := json.Unmarshal(value, &request.NoRecord); err != nil {
			return Request{}, fmt.Errorf("no_record must be true or false, not %.60s", value)
		}
	}
	if adapt != nil {
		members = adapt(verb, members)
	}
	request.Params, err = verb.Decode(members)
	return request, err
}

func parseDeadline(value json.RawMessage) (time.Duration, error) {
	var text string
	_ = json.Unmarshal(value, &text) // Anything but a string leaves text empty, which is no duration.
	deadline, err := time.ParseDuration(text)
	if err != nil || deadline <= 0 {
		return 0, fmt.Errorf(`deadline must be a positive duration, such as "30s", not %.60s`, value)
	}
	return deadline, nil
}

// Take removes the first member that has this name, and returns its value.
func Take(members *[]catalog.Member, name string) (json.RawMessage, bool) {
	i := slices.IndexFunc(*members, func(m catalog.Member) bool { return m.Name == name })
	if i < 0 {
		return nil, false
	}
	value := (*members)[i].Value
	*members = slices.Delete(*members, i, i+1)
	return value, true
}
