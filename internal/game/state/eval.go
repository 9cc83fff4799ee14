package state

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// evaluator runs one check of a condition, or one filtering of a collection.
type evaluator struct {
	// hears answers sound. It is nil outside a condition, and for a game whose sound cannot be read.
	hears  func(name string) bool
	source Source

	// inLoop is true while a condition is being applied to each element of a collection.
	inLoop bool
	// element is what "it" names while inLoop is true.
	element reflect.Value
	// positions has where each of the loops of any, all and count has got to, the outermost first.
	positions []position
	// bareFields lets a path start at the element without "it".
	bareFields bool

	// observed has the values of the paths and calls outside any loop, for the Verdict.
	observed []observation
	// unchanged has the composite values in which changed found no change, for the Verdict.
	unchanged []located
	// visits counts the elements that functions have gone through, against maxVisits.
	visits int
}

func (e *evaluator) eval(n *node) (value, error) {
	switch n.kind {
	case expr.LiteralNode:
		return n.literal, nil
	case expr.UnaryNode:
		return e.unary(n)
	case expr.BinaryNode:
		return e.binary(n)
	default:
		return e.observe(n)
	}
}

// observe evaluates a node that reads the game, and notes its value for the Verdict.
func (e *evaluator) observe(n *node) (value, error) {
	v, source, err := e.read(n)
	if err != nil {
		return value{}, err
	}
	if !e.inLoop {
		e.observed = append(e.observed, observation{text: n.text, value: v, source: source})
	}
	return v, nil
}

// read also returns, for a path, the game's value that it leads to.
func (e *evaluator) read(n *node) (v value, source reflect.Value, err error) {
	switch n.kind {
	case expr.CallNode:
		v, err = e.call(n)
	case expr.CustomNode:
		v, err = e.custom(n)
	default:
		source, err = e.lookUp(n.path)
		v = valueOf(source)
	}
	return v, source, err
}

// evalAs evaluates n, which must give a value of a kind. noun names that kind in the error.
func (e *evaluator) evalAs(n *node, kind valueKind, noun string) (value, error) {
	v, err := e.eval(n)
	if err != nil {
		return value{}, err
	}
	if kind == numberKind {
		v = e.orConstant(n, v)
	}
	if v.kind != kind {
		return value{}, wrongKindError(n, v, noun)
	}
	return v, nil
}

// truth evaluates n, which must give a boolean. With an error it returns false.
func (e *evaluator) truth(n *node) (bool, error) {
	v, err := e.evalAs(n, boolKind, "true or false")
	return v.truth, err
}

// wrongKindError is for a node whose value is not what noun names. A nil may yet be given
// a value, so it counts as a path that is absent for now.
func wrongKindError(n *node, v value, noun string) error {
	if v.kind == nilKind && n.kind != expr.LiteralNode {
		cause := func() string { return "it is nil, not " + noun }
		return &pathError{path: n.path, cause: cause, transient: true}
	}
	return fmt.Errorf("%s is %s, not %s", n.text, v, noun)
}

func cannotCompareError(n *node, a, b value) error {
	return fmt.Errorf("cannot compare %s with %s in %s", a, b, n.text)
}

// lookUp follows a path from wherever it starts: an exporter, the element or the root.
func (e *evaluator) lookUp(p Path) (reflect.Value, error) {
	switch {
	case p.Exporter != "":
		return e.resolve(p, nil)
	case e.inLoop && p.Segments[0] == "it" && p.selector(0) == nil:
		return e.walk(p, e.element, 1, nil)
	case e.bareFields:
		return e.lookUpBare(p)
	}
	return e.resolve(p, nil)
}

// lookUpBare follows a path from the element. It starts at the root only if the element, not
// being nil, lacks the first segment, and that is the root's or the path names a constant.
func (e *evaluator) lookUpBare(p Path) (reflect.Value, error) {
	v, elementErr := e.walk(p, e.element, 0, nil)
	miss := asPathError(elementErr)
	if miss == nil || miss.inBrackets || miss.at > 0 || p.selector(0) != nil || !unwrap(e.element).IsValid() {
		return v, elementErr
	}
	v, rootErr := e.resolve(p, nil)
	if miss := asPathError(rootErr); miss != nil && !miss.inBrackets && miss.at == 0 {
		return reflect.Value{}, elementErr
	}
	return v, rootErr
}

// custom runs the command of a "custom:" condition. A response that is not JSON is a string.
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
	field, err := n.path.within(decoded)
	if miss := asPathError(err); miss != nil {
		// The next response may have any shape.
		miss.transient = true
	}
	return valueOf(field), err
}

func (e *evaluator) unary(n *node) (value, error) {
	if n.name == "!" {
		holds, err := e.truth(n.args[0])
		if err != nil {
			return value{}, err
		}
		return boolValue(!holds), nil
	}
	v, err := e.evalAs(n.args[0], numberKind, "a number")
	if err != nil {
		return value{}, err
	}
	return numberValue(v.number.negated()), nil
}

func (e *evaluator) binary(n *node) (value, error) {
	switch n.name {
	case "&&":
		return e.and(n.args[0], n.args[1])
	case "||":
		return e.or(n.args[0], n.args[1])
	}
	a, err := e.eval(n.args[0])
	if err != nil {
		return value{}, err
	}
	b, err := e.eval(n.args[1])
	if err != nil {
		return value{}, err
	}
	if a.kind == numberKind || b.kind == numberKind {
		a = e.orConstant(n.args[0], a)
		b = e.orConstant(n.args[1], b)
	}
	switch n.name {
	case "==", "!=":
		return equality(n, a, b)
	case "<", "<=", ">", ">=":
		return ordering(n, a, b)
	default:
		return arithmetic(n, a, b)
	}
}

// and evaluates right only if left is true.
func (e *evaluator) and(left, right *node) (value, error) {
	holds, err := e.truth(left)
	if err != nil || !holds {
		return boolValue(false), err
	}
	holds, err = e.truth(right)
	return boolValue(holds), err
}

// or evaluates right only if left is not true. A path on the left that is absent for now
// does not keep the right side from making the whole true.
func (e *evaluator) or(left, right *node) (value, error) {
	holds, leftErr := e.truth(left)
	if holds {
		return boolValue(true), nil
	}
	if leftErr != nil && !isTransient(leftErr) {
		return value{}, leftErr
	}
	holds, rightErr := e.truth(right)
	if leftErr != nil && !holds {
		return value{}, leftErr
	}
	return boolValue(holds), rightErr
}

// equality applies n's == or != to a and b, the values of its arguments.
func equality(n *node, a, b value) (value, error) {
	equal, ok := sameType(n, a, b)
	if !ok {
		equal, ok = a.equals(b)
	}
	if !ok {
		return value{}, cannotCompareError(n, a, b)
	}
	if n.name == "!=" {
		return boolValue(!equal), nil
	}
	return boolValue(equal), nil
}

// ordering applies n's <, <=, > or >= to two strings or two numbers.
func ordering(n *node, a, b value) (value, error) {
	if a.kind == stringKind && b.kind == stringKind {
		order := cmp.Compare(a.text, b.text)
		return boolValue(satisfies(order, n.name)), nil
	}
	if err := checkNumbers(n, a, b); err != nil {
		return value{}, err
	}
	order, ordered := a.number.compare(b.number)
	return boolValue(ordered && satisfies(order, n.name)), nil
}

// satisfies reports whether the result of a three-way comparison makes an operator true.
func satisfies(order int, operator string) bool {
	switch operator {
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	default:
		return order >= 0
	}
}

// arithmetic applies n's +, -, *, / or % to two numbers.
func arithmetic(n *node, a, b value) (value, error) {
	if err := checkNumbers(n, a, b); err != nil {
		return value{}, err
	}
	result, err := a.number.apply(n.name, b.number)
	if err != nil {
		return value{}, fmt.Errorf("%w in %s", err, n.text)
	}
	return numberValue(result), nil
}

func checkNumbers(n *node, a, b value) error {
	if a.kind != numberKind {
		return wrongKindError(n.args[0], a, "a number")
	}
	if b.kind != numberKind {
		return wrongKindError(n.args[1], b, "a number")
	}
	return nil
}
