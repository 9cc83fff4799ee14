package rpc

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Kind classifies an error. Each kind has one exit code.
type Kind string

// The kinds of error.
const (
	// Exit code 1: a check failed or the game refused.
	KindExpectation Kind = "expectation" // An expected condition was false.
	KindTimeout     Kind = "timeout"     // A wait ran out, or a handler never answered.
	KindNotFound    Kind = "not_found"   // No such path, exporter or custom command.
	KindRefused     Kind = "refused"     // The request does not fit the game as it is.
	KindHandler     Kind = "handler"     // A custom command's handler panicked.
	KindIO          Kind = "io"          // A file could not be written or read.

	// Exit code 2: nothing ran.
	KindUsage  Kind = "usage"  // Bad flags or parameters.
	KindScript Kind = "script" // A script was refused.
	KindBuild  Kind = "build"  // The game could not be built or patched.

	// Exit code 3: there is no game to talk to.
	KindNoGame    Kind = "no_game"   // None is running, or it could not start.
	KindAmbiguous Kind = "ambiguous" // Several are running.
	KindCrashed   Kind = "crashed"   // It panicked, or its process died.
	KindExited    Kind = "exited"    // It ended normally.
	KindStalled   Kind = "stalled"   // It made no progress within the deadline.
	KindMismatch  Kind = "mismatch"  // It was built with another release of ebipilot.

	// Exit code 130: the caller gave up, as with Ctrl-C.
	KindInterrupted Kind = "interrupted"
)

// ExitCode returns the status with which the command exits for this kind.
func (k Kind) ExitCode() int {
	switch k {
	case KindUsage, KindScript, KindBuild:
		return 2
	case KindNoGame, KindAmbiguous, KindCrashed, KindExited, KindStalled, KindMismatch:
		return 3
	case KindInterrupted:
		return 130
	default:
		return 1
	}
}

// Error is a failure, from the game or about it.
type Error struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	// Tick is the game's tick, or 0 if the error did not come from a game.
	Tick int64 `json:"tick,omitempty"`
	// Line is the line of a script that was refused: that of its first fault.
	Line int `json:"line,omitempty"`
	// Expected and Actual are set for a condition that did not hold.
	Expected string `json:"expected,omitempty"`
	Actual   string `json:"actual,omitempty"`
	// Stack is where the game panicked or is stuck.
	Stack string `json:"stack,omitempty"`
	// Output is the last output of a game that has ended.
	Output string `json:"output,omitempty"`
	// Cause is set for a game that has panicked, stalled or ended.
	Cause *Cause `json:"cause,omitempty"`
	// Difference is set for a golden or a picture that is not the one expected.
	Difference *Difference `json:"difference,omitempty"`
}

// Errorf returns an Error of the given kind.
func Errorf(kind Kind, format string, args ...any) *Error {
	return &Error{Kind: kind, Message: fmt.Sprintf(format, args...)}
}

// AsError returns the Error in err's chain. Any other error becomes one of
// the fallback kind.
func AsError(err error, fallback Kind) *Error {
	var e *Error
	if errors.As(err, &e) {
		return e
	}
	return &Error{Kind: fallback, Message: err.Error()}
}

// Error returns the message, followed by the stack and the output if any. Control
// characters are spelled out, so that a game's text cannot act on a terminal.
func (e *Error) Error() string {
	text := e.Message
	if e.Stack != "" {
		text += "\n\n" + strings.TrimRight(e.Stack, "\n")
	}
	if e.Output != "" {
		text += "\n\nIts last output:\n" + strings.TrimRight(e.Output, "\n")
	}
	return words.Printable(text)
}

// Is makes an unknown path match ErrPathNotFound, as it does inside the game.
func (e *Error) Is(target error) bool {
	return target == expr.ErrPathNotFound && e.Kind == KindNotFound
}
