package state

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// evaluator runs one check of a condition.
type evaluator struct {
	source Source
	root   reflect.Value

	// element is what "it" names, while inLoop.
	element reflect.Value
	inLoop  bool
	// bareFields lets a path start at the element without "it".
	bareFields bool

	observed []observation
	// visits counts the elements that functions have gone through.
	visits int
}

func (e *evaluator) eval(n *node) (value, error) {
	var v value
	var err error
	switch n.kind {
	case expr.LiteralNode:
		return n.literal, nil
	case expr.UnaryNode:
		return e.unary(n)
	case expr.BinaryNode:
		return e.binary(n)
	case expr.PathNode:
		v, err = e.path(n.path)
	case expr.CallNode:
		v, err = e.call(n)
	default:
		v, err = e.custom(n)
	}
	if err == nil && !e.inLoop {
		e.observed = append(e.observed, observation{n.text, v})
	}
	return v, err
}

func (e *evaluator) path(p Path) (value, error) {
	if e.inLoop && p.Exporter == "" && p.Segments[0] == "it" {
		v, err := p.walk(e.element, 1, false, nil)
		return valueOf(v), err
	}
	if e.bareFields && p.Exporter == "" {
		v, err := p.walk(e.element, 0, false, nil)
		if err == nil {
			return valueOf(v), nil
		}
		element, _ := unwrap(e.element)
		_, elementHas := child(element, p.Segments[0])
		if _, rootErr := p.prefix(1).resolve(e.root, nil); elementHas || !element.IsValid() || rootErr != nil {
			return value{}, err
		}
	}
	v, err := p.resolve(e.root, nil)
	return valueOf(v), err
}

// typed evaluates n, which must give a value of the kind that noun names.
func (e *evaluator) typed(n *node, kind valueKind, noun string) (value, error) {
	v, err := e.eval(n)
	if err == nil && v.kind != kind {
		err = mismatch(n, v, noun)
	}
	return v, err
}

// mismatch is the error for a value of the wrong kind. A nil may yet be given
// a value, so it counts as a path that is absent for now.
func mismatch(n *node, v value, noun string) error {
	if v.kind == nilValue && n.kind != expr.LiteralNode {
		return &pathError{path: n.path, transient: true, cause: func() string { return "it is nil, not " + noun }}
	}
	return fmt.Errorf("%s is %s, not %s", n.text, v, noun)
}

func (e *evaluator) truth(n *node) (bool, error) {
	v, err := e.typed(n, boolValue, "true or false")
	return v.truth, err
}

func (e *evaluator) unary(n *node) (value, error) {
	if n.name == "!" {
		t, err := e.truth(n.args[0])
		return boolean(!t), err
	}
	v, err := e.typed(n.args[0], numberValue, "a number")
	if err == nil {
		v.number, err = number{}.apply("-", v.number)
	}
	return v, err
}

func (e *evaluator) binary(n *node) (value, error) {
	if n.name == "&&" || n.name == "||" {
		return e.logical(n)
	}
	a, err := e.eval(n.args[0])
	if err != nil {
		return value{}, err
	}
	b, err := e.eval(n.args[1])
	if err != nil {
		return value{}, err
	}
	if n.name == "==" || n.name == "!=" {
		equal, ok := a.equals(b)
		if !ok {
			return value{}, fmt.Errorf("cannot compare %s with %s in %s", a, b, n.text)
		}
		return boolean(equal == (n.name == "==")), nil
	}
	if a.kind == stringValue && b.kind == stringValue && !expr.IsArithmetic(n.name) {
		return boolean(satisfies(cmp.Compare(a.text, b.text), n.name)), nil
	}
	for i, v := range []value{a, b} {
		if v.kind != numberValue {
			return value{}, mismatch(n.args[i], v, "a number")
		}
	}
	if !expr.IsArithmetic(n.name) {
		order, ordered := a.number.compare(b.number)
		return boolean(ordered && satisfies(order, n.name)), nil
	}
	if a.number, err = a.number.apply(n.name, b.number); err != nil {
		return value{}, fmt.Errorf("%w in %s", err, n.text)
	}
	return a, nil
}

// logical evaluates && and || from the left, and stops once the answer is
// known. A path that is absent for now does not keep the right side of || from
// making the whole true.
func (e *evaluator) logical(n *node) (value, error) {
	left, err := e.truth(n.args[0])
	if n.name == "||" && isTransient(err) {
		if right, rightErr := e.truth(n.args[1]); right && rightErr == nil {
			return boolean(true), nil
		}
	}
	if err != nil || left == (n.name == "||") {
		return boolean(left), err
	}
	right, err := e.truth(n.args[1])
	return boolean(right), err
}

func isTransient(err error) bool {
	var miss *pathError
	return err != nil && errors.As(err, &miss) && miss.transient
}

func satisfies(order int, op string) bool {
	return order < 0 && op[0] == '<' || order > 0 && op[0] == '>' || order == 0 && strings.HasSuffix(op, "=")
}
