package state

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// node is an expr.Node that is ready to be evaluated on every tick. The constants of
// expr.Kind describe the fields that the two share.
type node struct {
	kind    expr.Kind
	text    string
	name    string
	args    []*node
	path    Path
	request string

	// literal is a constant's value, which is converted only once.
	literal value
	// baselines has, by baselineKey, what the argument of changed was when it was first checked.
	baselines map[string]string
	// worlds has where a call of entities last found the worlds.
	worlds []Path
}

// compile converts a parsed tree. An expr.JSONNode becomes an expr.LiteralNode.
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
		n.kind = expr.LiteralNode
		// A message shows a JSON value as it shows the game's values, cut if it is long.
		n.text = n.literal.String()
	}
	for _, arg := range parsed.Args {
		n.args = append(n.args, compile(arg))
	}
	return n
}

func (n *node) isCallOf(function string) bool { return n.kind == expr.CallNode && n.name == function }

// literalValue converts the Value of an expr.Node.
func literalValue(literal any) value {
	if parsed, ok := literal.(expr.Number); ok {
		return numberValue(literalNumber(parsed))
	}
	return valueOf(reflect.ValueOf(literal))
}
