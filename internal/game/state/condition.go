package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// ErrPending is returned by a Source whose custom command has not answered
// yet, and then by the check that asked.
var ErrPending = errors.New("the custom command has not answered")

// Source is the game that a condition is checked against.
type Source struct {
	// Root is where paths start.
	Root any
	// Custom runs a custom command. It is needed only for "custom:" conditions.
	Custom func(name, request string) (string, error)
}

// Condition is a yes-or-no question about a game's state. Only one goroutine
// may use it at a time.
type Condition struct {
	parsed *expr.Condition
	root   *node
}

// ParseCondition reads a Go expression over paths, such as
// `len(enemies) == 0 && items[0].name == "key"`, or one of the forms
// `state:NAME:PATH == JSON` and `custom:NAME:REQUEST == JSON`.
func ParseCondition(text string) (*Condition, error) {
	parsed, err := expr.ParseCondition(text)
	if err != nil {
		return nil, err
	}
	return &Condition{parsed: parsed, root: compile(parsed.Root)}, nil
}

// String returns the condition as it was written.
func (c *Condition) String() string { return c.parsed.Text }

// ReadsScreen reports whether it asks for the text on the screen.
func (c *Condition) ReadsScreen() bool { return c.parsed.Calls("text") }

// Verdict is the outcome of one check. Its methods describe the game as it
// is, so call them before it runs another tick.
type Verdict struct {
	// Holds reports whether the condition is true.
	Holds bool

	missing  error
	observed []observation
}

// observation is the value that one part of a condition had.
type observation struct {
	text  string
	value value
}

// Check evaluates the condition. A path that the game does not have now but
// might later, such as an element of an empty list, makes the condition false
// and is reported by Missing; one that it can never have is an error.
func (c *Condition) Check(src Source) (Verdict, error) {
	e := evaluator{source: src, root: reflect.ValueOf(src.Root)}
	var verdict Verdict
	err := guard(func() (err error) {
		verdict.Holds, err = e.truth(c.root)
		if isTransient(err) {
			verdict = Verdict{missing: err}
			return nil
		}
		return settle(err)
	})
	verdict.observed = e.observed
	return verdict, err
}

// Missing returns the error for the absent path that made the condition false,
// or nil.
func (v Verdict) Missing() error { return settle(v.missing) }

// Observe shows what the paths and calls of the condition came to: numbers, and
// the rest as they would be in a message. Lists, maps and structs count by their length or not at all.
func (v Verdict) Observe(number func(text string, n float64), other func(text, value string)) {
	for _, o := range v.observed {
		switch {
		case o.value.kind == numberValue:
			number(o.text, o.value.number.asFloat())
		case o.value.isCollection():
			number(o.text, float64(o.value.composite.Len()))
		case o.value.kind != compositeValue:
			other(o.text, o.value.String())
		}
	}
}

// Actual says what the check found, such as "score was 0".
func (v Verdict) Actual() string {
	var parts []string
	for _, o := range v.observed {
		if part := o.text + " was " + o.value.String(); !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if v.missing != nil {
		parts = append(parts, v.missing.Error())
	}
	if len(parts) == 0 {
		return fmt.Sprintf("it was %t", v.Holds)
	}
	return strings.Join(parts, ", ")
}
