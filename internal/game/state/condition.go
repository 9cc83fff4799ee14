package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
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

// Condition is a yes-or-no question about a game's state. It remembers what changed() saw
// at the first check, so each wait needs its own, and only one goroutine may use it at a time.
type Condition struct {
	parsed *expr.Condition
	root   *node
	// checked is true after the first check, which sets hears if the condition calls sound.
	checked bool
	hears   func(name string) bool
}

// ParseCondition reads a condition, as expr.ParseCondition does.
func ParseCondition(text string) (*Condition, error) {
	parsed, err := expr.ParseCondition(text)
	if err != nil {
		return nil, err
	}
	return &Condition{parsed: parsed, root: compile(parsed.Root)}, nil
}

// String returns the condition as it was written.
func (c *Condition) String() string { return c.parsed.Text }

// ReadsScreen reports whether the condition asks for the text or the sprites on the screen.
func (c *Condition) ReadsScreen() bool { return c.ReadsText() || c.ReadsSprites() }

// WatchesChange reports whether the condition calls changed, which finds no change at the first check.
func (c *Condition) WatchesChange() bool { return c.parsed.Calls("changed") }

// Check evaluates the condition. A path that the game does not have now but
// might later, such as an element of an empty list, makes the condition false
// and is reported by Missing; one that it can never have is an error.
func (c *Condition) Check(source Source) (Verdict, error) {
	c.listen(gameOf(source.Root))
	e := evaluator{source: source, hears: c.hears}
	verdict := Verdict{game: gameOf(source.Root)}
	err := guard(func() error {
		holds, err := e.truth(c.root)
		if isTransient(err) {
			verdict.missing = err
			return nil
		}
		verdict.Holds = holds
		return err
	})
	verdict.observed = e.observed
	verdict.unchanged = e.unchanged
	return verdict, err
}

// Verdict is the outcome of one check. Its methods describe the game as it
// is, so call them before it runs another tick.
type Verdict struct {
	// Holds reports whether the condition is true.
	Holds bool

	// game names the constants among the values. It may be nil.
	game      *Game
	missing   error
	observed  []observation
	unchanged []located
}

// located is a value of the game's with its path.
type located struct {
	path  Path
	value reflect.Value
}

// observation is the value that one part of a condition had.
type observation struct {
	text  string
	value value
	// source is the game's own value, if the part is a path.
	source reflect.Value
}

// Missing returns the error for the absent path that made the condition false, or nil.
func (v Verdict) Missing() error {
	freezeMessage(v.missing)
	return v.missing
}

// Observe reports what each path and call in the condition came to. onNumber gets the
// numbers, and the lengths of lists and maps. onOther gets strings, booleans and nils, as
// a message would show them. Structs are left out.
func (v Verdict) Observe(onNumber func(text string, n float64), onOther func(text, value string)) {
	for _, o := range v.observed {
		switch {
		case o.value.kind == numberKind:
			onNumber(o.text, o.value.number.asFloat())
		case o.value.isCollection():
			onNumber(o.text, float64(o.value.composite.Len()))
		case o.value.kind != compositeKind:
			onOther(o.text, o.value.String())
		}
	}
}

// Actual says what the check found, such as "score was 0". If changed found no change in a
// value that it could not read all of, Actual says what it left out.
func (v Verdict) Actual() string {
	var parts []string
	for _, o := range v.observed {
		part := o.text + " was " + o.value.String()
		if name := v.game.constantName(unwrap(o.source)); name != "" {
			part += " (" + name + ")"
		}
		if !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	if v.missing != nil {
		parts = append(parts, v.missing.Error())
	}
	if len(parts) == 0 {
		return fmt.Sprintf("it was %t", v.Holds)
	}
	return strings.Join(parts, ", ") + v.caveat()
}

func (v Verdict) caveat() string {
	uncompared := v.Uncompared()
	if len(uncompared) == 0 {
		return ""
	}
	return " [" + statetree.NotCompared(uncompared) + "]"
}

// Uncompared names, by kind, what changed could not read of the values in which it found no change. It
// is worked out only when asked for, so that a check on every tick does not pay for it.
func (v Verdict) Uncompared() []string {
	var unread []statetree.Unread
	for _, u := range v.unchanged {
		unread = statetree.MergeUnread(unread, unreadIn(u.value, u.path))
	}
	return statetree.DescribeUnread(unread)
}
