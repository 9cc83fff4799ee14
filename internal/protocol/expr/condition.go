package expr

import (
	"fmt"
	"strings"
)

// Condition is a yes-or-no question about a game's state.
type Condition struct {
	// Text is the condition as it was written, without the space around it.
	Text string
	Root *Node
}

// Kind says what a Node is, and with that which of its fields are set.
type Kind int

// The kinds of Node.
const (
	// LiteralNode is a constant, whose Value is nil, a bool, a string or a Number.
	LiteralNode Kind = iota
	// JSONNode is the constant that ends a "state:" or "custom:" condition. Its Value is
	// what DecodeJSON gives.
	JSONNode
	// PathNode is the value at Path.
	PathNode
	// UnaryNode is the operator Name before its one argument.
	UnaryNode
	// BinaryNode is the operator Name between its two arguments.
	BinaryNode
	// CallNode is a call of the function Name. The parser has checked that the function
	// exists and takes that many arguments.
	CallNode
	// CustomNode is the value at Path in what the custom command Name responds to Request.
	CustomNode
)

// Node is one part of a parsed condition. The constants of Kind describe its fields.
type Node struct {
	Kind Kind
	// Text is this part as it was written, for messages.
	Text    string
	Name    string
	Args    []*Node
	Value   any
	Path    Path
	Request string
}

// ParseCondition reads a Go expression over paths, such as
// `len(enemies) == 0 && items[0].name == "key"`, or one of the forms
// `state:NAME:PATH == JSON` and `custom:NAME:REQUEST == JSON`.
func ParseCondition(text string) (*Condition, error) {
	if err := checkLength("condition", text); err != nil {
		return nil, err
	}
	text = strings.TrimSpace(text)
	parse := parseExpression
	if isPrefixed(text) {
		parse = parsePrefixed
	}
	root, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("bad condition %q: %w", text, err)
	}
	return &Condition{Text: text, Root: root}, nil
}

// String returns the condition as it was written.
func (c *Condition) String() string { return c.Text }

// Calls reports whether the condition calls the named function anywhere.
func (c *Condition) Calls(function string) bool { return c.Root.calls(function) }

func (n *Node) calls(function string) bool {
	if n.Kind == CallNode && n.Name == function {
		return true
	}
	for _, arg := range n.Args {
		if arg.calls(function) {
			return true
		}
	}
	return false
}
