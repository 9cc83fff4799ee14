// Package rpc is the protocol that an ebipilot game speaks: its verbs, their
// parameters and results, its errors, and a client.
//
// Each verb's parameters are a struct, such as [Input] or [Step], and [Call]
// returns the matching result:
//
//	c, err := rpc.Dial(socket)
//	...
//	r, err := rpc.Call(ctx, c, rpc.State{Path: "player.x"})
//
// The tags of a struct's fields document them: "help" says what a field means, "enum", "min" and
// "max" limit it, and "json" is its name in a script and as a flag. A tag "default" applies to a
// field that a script or a command line leaves out. From Go, such a field is sent even if it is
// zero, so Step{} runs no tick; its help says where zero also means the default.
//
// A verb that gives input returns once the game has seen that input. With Async set, it runs no
// tick and returns at once, so that several inputs can overlap.
//
// Tests will usually want package testkit, which also starts the game.
package rpc

import "github.com/ebipilot/ebipilot/internal/protocol/catalog"

// Request is the parameters of a verb whose result is an R. Only this
// package's types implement it.
type Request[R any] interface{ catalog.Request[R] }

// Params is the parameters of any verb.
type Params = catalog.Params

// returns is embedded by every verb's parameters, and names the type of its result.
type returns[R any] struct{ catalog.Returns[R] }

// Reply is part of every result.
type Reply struct {
	// Tick is the number of Updates that the game had run when it answered.
	Tick int64 `json:"tick"`
}

// Ack is the result of a verb that has nothing more to report.
type Ack struct {
	Reply
	// Success is always true, since a failure is an error.
	Success bool `json:"success"`
	// Warning is set if the verb has probably not done what was meant, as for a click off the screen.
	Warning string `json:"warning,omitempty"`
}
