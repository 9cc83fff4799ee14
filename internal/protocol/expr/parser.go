package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxOperands bounds a condition's size, and with it the depth of recursion.
const maxOperands = 1000

// operators lists the binary operators from the loosest binding to the tightest. Within a
// level the longer spellings come first, so that "<=" is not read as "<".
var operators = [][]string{
	{"||"},
	{"&&"},
	comparisons,
	{"+", "-"},
	{"*", "/", "%"},
}

var comparisons = []string{"==", "!=", "<=", ">=", "<", ">"}

// isArithmetic reports whether a binary operator gives a number, and not true or false.
func isArithmetic(operator string) bool { return strings.ContainsAny(operator, "+-*/%") }

// arity is how many arguments a function takes.
type arity struct{ required, optional int }

// functions lists what a condition may call. Each has its meaning in functions.go of
// internal/game/state.
var functions = map[string]arity{
	"abs":      {required: 1},
	"all":      {required: 2},
	"any":      {required: 2},
	"changed":  {required: 1},
	"contains": {required: 2},
	"count":    {required: 2},
	"entities": {required: 1, optional: 15},
	"event":    {required: 1, optional: 1},
	"events":   {required: 1},
	"len":      {required: 1},
	"sound":    {required: 1},
	"sprite":   {required: 1},
	"text":     {required: 1},
	"type":     {required: 1},
}

// FunctionNames returns the functions that a condition may call, sorted.
func FunctionNames() []string {
	var names []string
	for name := range functions {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}

// parser reads an expression by recursive descent.
type parser struct {
	// rest is the text that has yet to be read.
	rest string
	// operands counts the operands read so far, against maxOperands.
	operands int
}

// parseExpression reads a whole condition that is written as a Go expression.
func parseExpression(text string) (*Node, error) {
	if text == "" {
		return nil, errors.New(`it is empty; write one such as "score >= 1"`)
	}
	p := parser{rest: text}
	root, err := p.expression()
	if err != nil {
		return nil, err
	}
	if err := p.refuseAssignment(); err != nil {
		return nil, err
	}
	switch {
	case p.rest != "":
		return nil, fmt.Errorf("unexpected %q", p.rest)
	case !mayBeBoolean(root):
		return nil, errors.New("it is not a yes-or-no question; compare it with something")
	}
	return root, nil
}

// mayBeBoolean is false for a node whose syntax shows that it is neither true nor false.
func mayBeBoolean(n *Node) bool {
	switch n.Kind {
	case LiteralNode:
		_, isBool := n.Value.(bool)
		return isBool
	case BinaryNode:
		return !isArithmetic(n.Name)
	default:
		return true
	}
}

// take skips space, and then consumes the first of tokens that comes next.
func (p *parser) take(tokens ...string) (token string, found bool) {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	for _, token := range tokens {
		if rest, ok := strings.CutPrefix(p.rest, token); ok {
			p.rest = rest
			return token, true
		}
	}
	return "", false
}

// expect consumes a token that must come next.
func (p *parser) expect(token string) error {
	if _, ok := p.take(token); ok {
		return nil
	}
	if p.rest == "" {
		return fmt.Errorf("a %q is missing at the end", token)
	}
	return fmt.Errorf("expected %q before %q", token, p.rest)
}

// since returns the text that has been consumed since p.rest was start.
func (p *parser) since(start string) string {
	return strings.TrimSpace(start[:len(start)-len(p.rest)])
}

func (p *parser) expression() (*Node, error) { return p.binary(0) }

// binary reads operands that are joined by the operators of a level, or by tighter ones.
func (p *parser) binary(level int) (*Node, error) {
	if level == len(operators) {
		return p.operand()
	}
	start := p.rest
	left, err := p.binary(level + 1)
	if err != nil {
		return nil, err
	}
	compared := false
	for {
		operator, ok := p.take(operators[level]...)
		if !ok {
			return left, nil
		}
		if compared {
			return nil, errors.New(`comparisons do not chain; join them with "&&"`)
		}
		compared = slices.Contains(comparisons, operator)
		right, err := p.binary(level + 1)
		if err != nil {
			return nil, err
		}
		left = &Node{
			Kind: BinaryNode,
			Text: p.since(start),
			Name: operator,
			Args: []*Node{left, right},
		}
	}
}

// operand reads what may stand on one side of a binary operator.
func (p *parser) operand() (*Node, error) {
	p.operands++
	if p.operands > maxOperands {
		return nil, fmt.Errorf("it has more than %d parts", maxOperands)
	}
	if _, ok := p.take("("); ok {
		return p.parenthesized()
	}
	start := p.rest
	n, err := p.term()
	if err != nil {
		return nil, err
	}
	n.Text = p.since(start)
	return n, nil
}

// parenthesized reads what follows "(", up to and including the ")".
func (p *parser) parenthesized() (*Node, error) {
	inner, err := p.expression()
	if err != nil {
		return nil, err
	}
	if err := p.expect(")"); err != nil {
		return nil, err
	}
	return inner, nil
}

// term reads an operand that is not in parentheses. It leaves Text for its caller to set.
func (p *parser) term() (*Node, error) {
	if operator, ok := p.take("!", "-"); ok {
		return p.unary(operator)
	}
	first, _ := utf8.DecodeRuneInString(p.rest)
	switch {
	case p.rest == "":
		return nil, errors.New("a value is missing at the end")
	case startsQuoted(p.rest):
		return p.quoted()
	case strings.ContainsRune(".0123456789", first):
		return p.number()
	case isNameRune(first) || strings.ContainsRune(`@[\`, first):
		return p.named()
	}
	return nil, fmt.Errorf("expected a value before %q", p.rest)
}

// unary reads the operand of an operator that has just been consumed.
func (p *parser) unary(operator string) (*Node, error) {
	arg, err := p.operand()
	if err != nil {
		return nil, err
	}
	return &Node{Kind: UnaryNode, Name: operator, Args: []*Node{arg}}, nil
}

func (p *parser) quoted() (*Node, error) {
	text, rest, err := scanQuoted(p.rest)
	if err != nil {
		return nil, err
	}
	p.rest = rest
	return &Node{Kind: LiteralNode, Value: text}, nil
}

func (p *parser) number() (*Node, error) {
	text, rest := cutNumber(p.rest)
	number, ok := ParseNumber(text)
	if !ok {
		return nil, fmt.Errorf("%q is not a number", text)
	}
	p.rest = rest
	return &Node{Kind: LiteralNode, Value: number}, nil
}

// named reads what starts with a name: a constant, a call or a path.
func (p *parser) named() (*Node, error) {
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
		return &Node{Kind: LiteralNode, Value: word == "true"}, nil
	case "nil", "null":
		return &Node{Kind: LiteralNode}, nil
	}
	return &Node{Kind: PathNode, Path: path}, nil
}

// call reads a function's arguments and the ")" after them.
func (p *parser) call(name string) (*Node, error) {
	takes, ok := functions[name]
	if !ok {
		return nil, fmt.Errorf("unknown function %q%s", name, words.DidYouMeanOrChoices(name, FunctionNames()))
	}
	args, err := p.arguments()
	if err != nil {
		return nil, err
	}
	if len(args) < takes.required || len(args) > takes.required+takes.optional {
		return nil, fmt.Errorf("%s takes %d argument(s), not %d", name, takes.required, len(args))
	}
	if err := p.expect(")"); err != nil {
		return nil, err
	}
	return &Node{Kind: CallNode, Name: name, Args: args}, nil
}

// arguments reads one or more expressions with commas between them.
func (p *parser) arguments() ([]*Node, error) {
	var args []*Node
	for {
		arg, err := p.expression()
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
		if _, more := p.take(","); !more {
			return args, nil
		}
	}
}
