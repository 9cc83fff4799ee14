package state

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxNodes bounds a condition's size, and with it the depth of recursion.
const maxNodes = 1000

type nodeKind int

const (
	literalNode nodeKind = iota
	pathNode
	unaryNode
	binaryNode
	callNode
	customNode
)

// node is one part of a parsed condition.
type node struct {
	kind nodeKind
	text string // As written.
	name string // The operator, function or custom command.
	args []*node

	literal value
	path    Path   // For a custom command, the field to pick from its response.
	request string // For a custom command.

	// baseline is what the argument of changed was when first checked.
	baseline *string
}

// operators lists the binary operators from the loosest binding to the
// tightest; within a level, longer spellings come first.
var operators = [][]string{{"||"}, {"&&"}, comparisons, {"+", "-"}, {"*", "/", "%"}}

var comparisons = []string{"==", "!=", "<=", ">=", "<", ">"}

// arities gives each function's number of arguments.
var arities = map[string]int{"abs": 1, "all": 2, "any": 2, "changed": 1, "contains": 2, "count": 2, "event": 1, "events": 1, "len": 1, "text": 1}

type parser struct {
	rest  string
	nodes int
}

func parseExpression(text string) (*node, error) {
	if text == "" {
		return nil, errors.New(`it is empty; write one such as "score >= 1"`)
	}
	p := parser{rest: text}
	n, err := p.binary(0)
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(p.rest, "="):
		return nil, fmt.Errorf(`unexpected %q; equality is written "=="`, p.rest)
	case p.rest != "":
		return nil, fmt.Errorf("unexpected %q", p.rest)
	case n.kind == literalNode && n.literal.kind != boolValue, n.kind == binaryNode && isArithmetic(n.name):
		return nil, errors.New("it is not a yes-or-no question; compare it with something")
	}
	return n, nil
}

func isArithmetic(op string) bool { return strings.ContainsAny(op, "+-*/%") }

// take consumes the first of tokens that comes next.
func (p *parser) take(tokens ...string) (string, bool) {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	for _, t := range tokens {
		if rest, ok := strings.CutPrefix(p.rest, t); ok {
			p.rest = rest
			return t, true
		}
	}
	return "", false
}

// since returns the text consumed since the parser stood at start.
func (p *parser) since(start string) string {
	return strings.TrimSpace(start[:len(start)-len(p.rest)])
}

func (p *parser) binary(level int) (*node, error) {
	if level == len(operators) {
		return p.operand()
	}
	start := p.rest
	left, err := p.binary(level + 1)
	for chained := false; err == nil; chained = true {
		op, ok := p.take(operators[level]...)
		if !ok {
			break
		}
		if chained && slices.Contains(comparisons, op) {
			return nil, errors.New(`comparisons do not chain; join them with "&&"`)
		}
		var right *node
		right, err = p.binary(level + 1)
		left = &node{kind: binaryNode, text: p.since(start), name: op, args: []*node{left, right}}
	}
	return left, err
}

func (p *parser) operand() (*node, error) {
	if p.nodes++; p.nodes > maxNodes {
		return nil, fmt.Errorf("it has more than %d parts", maxNodes)
	}
	start := p.rest
	if op, ok := p.take("!", "-"); ok {
		arg, err := p.operand()
		return &node{kind: unaryNode, text: p.since(start), name: op, args: []*node{arg}}, err
	}
	if _, ok := p.take("("); ok {
		n, err := p.binary(0)
		if err == nil {
			err = p.expect(")")
		}
		return n, err
	}
	var n *node
	var err error
	switch first, _ := utf8.DecodeRuneInString(p.rest); {
	case p.rest == "":
		return nil, errors.New("a value is missing at the end")
	case startsQuoted(p.rest):
		n = &node{literal: value{kind: stringValue}}
		n.literal.text, p.rest, err = scanQuoted(p.rest)
	case first == '.' || first >= '0' && first <= '9':
		n, err = p.number()
	case isNameRune(first) || strings.ContainsRune(`@[\`, first):
		n, err = p.named()
	default:
		return nil, fmt.Errorf("expected a value before %q", p.rest)
	}
	if err != nil {
		return nil, err
	}
	n.text = p.since(start)
	return n, nil
}

func (p *parser) expect(token string) error {
	if _, ok := p.take(token); ok {
		return nil
	}
	if p.rest == "" {
		return fmt.Errorf("a %q is missing at the end", token)
	}
	return fmt.Errorf("expected %q before %q", token, p.rest)
}

func (p *parser) number() (*node, error) {
	end := 1
	for ; end < len(p.rest); end++ {
		c := rune(p.rest[end])
		exponentSign := (c == '+' || c == '-') && unicode.ToLower(rune(p.rest[end-1])) == 'e' && !strings.HasPrefix(p.rest, "0x")
		if c != '.' && !exponentSign && (c >= utf8.RuneSelf || !isNameRune(c)) {
			break
		}
	}
	n, ok := parseNumber(p.rest[:end])
	if !ok {
		return nil, fmt.Errorf("%q is not a number", p.rest[:end])
	}
	p.rest = p.rest[end:]
	return &node{literal: value{kind: numberValue, number: n}}, nil
}

// named reads what starts with a name: a constant, a call or a path.
func (p *parser) named() (*node, error) {
	start := p.rest
	path, rest, err := scanPath(p.rest, isNameRune)
	if err != nil {
		return nil, err
	}
	p.rest = rest
	word := p.since(start)
	if _, ok := p.take("("); ok {
		return p.call(word)
	}
	switch word {
	case "true", "false":
		return &node{literal: boolean(word == "true")}, nil
	case "nil", "null":
		return &node{}, nil
	}
	return &node{kind: pathNode, path: path}, nil
}

func (p *parser) call(name string) (*node, error) {
	arity, ok := arities[name]
	if !ok {
		var known []string
		for f := range arities {
			known = append(known, f)
		}
		slices.Sort(known)
		return nil, fmt.Errorf("unknown function %q%s", name, words.HintOrList(name, known))
	}
	n := &node{kind: callNode, name: name}
	for more := true; more; _, more = p.take(",") {
		arg, err := p.binary(0)
		if err != nil {
			return nil, err
		}
		n.args = append(n.args, arg)
	}
	if len(n.args) != arity && (name != "event" || len(n.args) != 2) {
		return nil, fmt.Errorf("%s takes %d argument(s), not %d", name, arity, len(n.args))
	}
	return n, p.expect(")")
}
