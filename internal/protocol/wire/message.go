// Package wire is JSON-RPC 2.0 over a stream: the messages and the server. It
// knows nothing of verbs.
package wire

import (
	"bytes"
	"encoding/json"
)

// The error codes of JSON-RPC 2.0, and the one used for every other failure.
const (
	CodeParse          = -32700
	CodeInvalidRequest = -32600
	CodeMethodNotFound = -32601
	CodeInvalidParams  = -32602
	CodeInternal       = -32603
	CodeFailed         = -32000
)

// Version is the value of every message's "jsonrpc" member.
const Version = "2.0"

// Request is a call, or a notification if it has no ID.
type Request struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params,omitempty"`
}

// HasValidID reports whether the ID is valid: absent, a number, a string or null.
func (r Request) HasValidID() bool {
	// These letters start an object, a list, true and false.
	return !startsWithAny(r.ID, "{[tf")
}

// hasValidParams reports whether the params are absent, an object, a list or null.
func (r Request) hasValidParams() bool {
	return len(r.Params) == 0 || startsWithAny(r.Params, "{[n")
}

// startsWithAny reports whether a JSON value starts with one of these characters. The
// first character of a value tells its type.
func startsWithAny(value json.RawMessage, chars string) bool {
	return len(value) > 0 && bytes.ContainsAny(value[:1], chars)
}

// Response has a Result or an Error.
type Response struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   *Error          `json:"error,omitempty"`
}

// Error is why a call failed.
type Error struct {
	Code    int             `json:"code"`
	Message string          `json:"message"`
	Data    json.RawMessage `json:"data,omitempty"`
}
