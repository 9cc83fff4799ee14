package state

import (
	"fmt"
	"math"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// This file evaluates the expressions that stand in place of a number.

// maxCoordinate is how far from the origin a coordinate may be, as for one that is given as a number.
const maxCoordinate = 1_000_000_000

// Coordinates evaluates count expressions that have commas between them, and rounds each down to its pixel.
func Coordinates(root any, text string, count int) ([]int, error) {
	parsed, err := expr.ParseExpressions(text, count)
	if err != nil {
		return nil, err
	}
	var coordinates []int
	e := evaluator{source: Source{Root: root}}
	err = guard(func() error {
		for _, each := range parsed {
			n := compile(each)
			v, err := e.evalAs(n, numberKind, "a number")
			if err != nil {
				return err
			}
			pixel := math.Floor(v.number.asFloat())
			if math.IsNaN(pixel) || math.Abs(pixel) > maxCoordinate {
				return fmt.Errorf("%s is %s, which is no position on a screen", n.text, v)
			}
			coordinates = append(coordinates, int(pixel))
		}
		return nil
	})
	return coordinates, err
}

// Expression is one that is evaluated on every tick, and so is parsed only once.
type Expression struct{ root *node }

// ParseExpression reads an expression such as "player.x + 8".
func ParseExpression(text string) (*Expression, error) {
	parsed, err := expr.ParseExpressions(text, 1)
	if err != nil {
		return nil, err
	}
	return &Expression{root: compile(parsed[0])}, nil
}

// Number evaluates the expression. ok is false unless it now gives a finite number.
func (x *Expression) Number(root any) (n float64, ok bool) {
	e := evaluator{source: Source{Root: root}}
	err := guard(func() error {
		v, err := e.evalAs(x.root, numberKind, "a number")
		n = v.number.asFloat()
		ok = v.number.isFinite()
		return err
	})
	return n, ok && err == nil
}

// isExpressionFor reports whether src, which does not fit dst as it is, is to be evaluated.
func isExpressionFor(dst reflect.Value, src value) bool {
	_, isNumber := numberOf(dst)
	takesOne := isNumber || dst.Kind() == reflect.Bool
	return takesOne && src.kind == stringKind && !expr.IsPlainJSON(src.text)
}

// evaluateFor gives the value of an expression that is to be written into dst, which "it" names.
func (e *editor) evaluateFor(dst reflect.Value, text string) (value, error) {
	n, compiled := e.expressions[text]
	if !compiled {
		parsed, err := expr.ParseExpressions(text, 1)
		if err != nil {
			return value{}, err
		}
		n = compile(parsed[0])
		e.expressions[text] = n
	}
	scope := evaluator{source: e.scope.source, inLoop: true, element: dst, visits: e.scope.visits}
	defer func() { e.scope.visits = scope.visits }()
	if dst.Kind() == reflect.Bool {
		return scope.evalAs(n, boolKind, "true or false")
	}
	return scope.evalAs(n, numberKind, "a number")
}
