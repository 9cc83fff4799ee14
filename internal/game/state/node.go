package state

import (
	"fmt"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// node is an expr.Node that is ready to be evaluated on every tick.
type node struct {
	kind    expr.Kind
	text    string
	name    string
	args    []*node
	path    Path
	request string

	// literal is a constant's value, which is converted only once.
	literal value
	// baseline is what the argument of changed was when it was first checked.
	baseline *string
}

func compile(parsed *expr.Node) *node {
	n := &node{
		kind:    parsed.Kind,
		text:    parsed.Text,
		name:    parsed.Name,
		path:    Path(parsed.Path),
		request: parsed.Request,
		literal: literalValue(parsed.Value),
	}
	if n.kind == expr.JSONNode {
		// A message shows a JSON value as it shows the game's values, cut if it is long.
		n.kind = expr.LiteralNode
		n.text = n.literal.String()
	}
	for _, arg := range parsed.Args {
		n.args = append(n.args, compile(arg))
	}
	return n
}

// literalValue converts the Value of an expr.Node.
func literalValue(literal any) value {
	if parsed, ok := literal.(expr.Number); ok {
		return value{kind: numberValue, number: literalNumber(parsed)}
	}
	return valueOf(reflect.ValueOf(literal))
}

// decodeJSON reads one JSON value, keeping its numbers exact.
func decodeJSON(text string) (reflect.Value, error) {
	decoded, err := expr.DecodeJSON(text)
	return reflect.ValueOf(decoded), err
}

// custom runs the command of a "custom:" condition. A response that is not
// JSON is a string.
func (e *evaluator) custom(n *node) (value, error) {
	if e.source.Custom == nil {
		return value{}, fmt.Errorf("%s needs a running game", n.text)
	}
	response, err := e.source.Custom(n.name, n.request)
	if err != nil {
		return value{}, err
	}
	decoded, err := decodeJSON(response)
	if err != nil {
		decoded = reflect.ValueOf(response)
	}
	field, err := n.path.walk(decoded, 0, true, nil)
	return valueOf(field), err
}
