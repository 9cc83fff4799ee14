package expr

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// conditionOnly lists the functions that need what only a check of a condition has: an earlier
// value, or a screen that has been drawn.
var conditionOnly = []string{"changed", "sound", "sprite", "text"}

// ParseExpressions reads count expressions with commas between them, such as the two of
// "player.x + 8, player.y".
func ParseExpressions(text string, count int) ([]*Node, error) {
	if err := checkLength("expression", text); err != nil {
		return nil, err
	}
	p := parser{rest: text}
	nodes, err := p.expressions(count)
	if err != nil {
		return nil, fmt.Errorf("bad expression %q: %w", text, err)
	}
	return nodes, nil
}

// IsPlainJSON reports whether a text has only JSON values, with commas between them. Such a text,
// as in the string "7", is a value of the wrong type and is not taken for an expression.
func IsPlainJSON(text string) bool { return json.Valid([]byte("[" + text + "]")) }

// expressions reads all of the text, which must have count expressions.
func (p *parser) expressions(count int) ([]*Node, error) {
	nodes, err := p.arguments()
	switch {
	case err != nil:
		return nil, err
	case p.rest != "":
		return nil, fmt.Errorf("unexpected %q", p.rest)
	case len(nodes) != count:
		return nil, fmt.Errorf("it must have %s, not %d", words.Count(count, "value"), len(nodes))
	}
	for _, n := range nodes {
		if err := checkStateOnly(n); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// checkStateOnly returns an error if n calls one of conditionOnly.
func checkStateOnly(n *Node) error {
	for _, name := range conditionOnly {
		if n.calls(name) {
			return fmt.Errorf("%s works only in a condition, and outside brackets", name)
		}
	}
	return nil
}

// refuseAssignment returns an error if a single "=" comes after an expression.
func (p *parser) refuseAssignment() error {
	if strings.HasPrefix(p.rest, "=") {
		return fmt.Errorf(`unexpected %q; equality is written "=="`, p.rest)
	}
	return nil
}
