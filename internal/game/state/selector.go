package state

import (
	"fmt"
	"math"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// This file works out the segments of a path that are computed: indexes, filters and [*].

// choose returns the children of parent that the selector at p's index i picks. Only an
// expr.AllSelector picks more or fewer than one. An index may name a child that parent lacks,
// whose value is then the zero Value.
func (e *evaluator) choose(p Path, parent reflect.Value, i int) ([]item, error) {
	selector := p.selector(i)
	switch {
	case selector.Kind == expr.CallSelector:
		return nil, fmt.Errorf("%s is computed, and is not one of the game's values", p)
	case !isList(parent) && parent.Kind() != reflect.Map:
		return nil, p.missBecause(parent, i, func() string { return "is " + describeType(parent) + ", not a list or a map" })
	case selector.Kind == expr.IndexSelector:
		return e.chooseByIndex(p, parent, i)
	}

	var test *node
	if selector.Node != nil {
		test = compile(selector.Node)
	}
	if err := e.countVisits(p.Segments[i], parent.Len()); err != nil {
		return nil, err
	}
	chosen, err := e.matching(parent, test)
	switch {
	case err != nil:
		return nil, inBrackets(err)
	case selector.Kind == expr.AllSelector || len(chosen) == 1:
		return chosen, nil
	case len(chosen) == 0:
		return nil, p.noMatchAt(parent, i)
	}
	return nil, p.ambiguousAt(chosen, i)
}

func (e *evaluator) chooseByIndex(p Path, parent reflect.Value, i int) ([]item, error) {
	n := compile(p.selector(i).Node)
	v, err := e.eval(n)
	if err != nil {
		return nil, inBrackets(suggestQuotes(err, n, parent))
	}
	if v.kind != stringKind || !hasStringKeys(parent) {
		v = e.orConstant(n, v)
	}
	var segment string
	switch v.kind {
	case stringKind:
		segment = v.text
	case numberKind:
		segment = indexText(v.number, parent)
	case boolKind:
		return nil, fmt.Errorf("%s is %s, not an index or a key; a filter is written [%[1]s == true]", n.text, v)
	default:
		return nil, inBrackets(wrongKindError(n, v, "an index or a key"))
	}
	// A computed index does not count from the end, or tiles[y-1] would go from the top row to the bottom.
	if !hasNamedKeys(parent) && v.kind == numberKind && v.number.less(number{}) {
		return nil, p.missBecause(parent, i, func() string { return explainMissingElement(parent.Len(), segment) })
	}
	value, _ := child(parent, segment)
	return []item{{segment: segment, value: value}}, nil
}

func hasStringKeys(v reflect.Value) bool {
	return v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String
}

// indexText returns a number as a segment for a list or a map. It is rounded down unless the keys
// are floats, so that a position can be divided by the size of a tile.
func indexText(n number, parent reflect.Value) string {
	hasFloatKeys := parent.Kind() == reflect.Map && reflect.Zero(parent.Type().Key()).CanFloat()
	if n.isFloat && !hasFloatKeys {
		// Adding zero turns the float -0 into 0.
		n = floatNumber(math.Floor(n.float) + 0)
	}
	return n.String()
}

// suggestQuotes adds to the error for an index that was more likely meant as a key of the map parent.
func suggestQuotes(err error, index *node, parent reflect.Value) error {
	miss := asPathError(err)
	if miss != nil && hasNamedKeys(parent) && hasChild(parent, index.text) {
		miss.hint = func() string { return fmt.Sprintf("; a key needs its quotes, as in [%q]", index.text) }
	}
	return err
}

// inBrackets marks the error of an expression inside a path as not being about that path's own segments.
func inBrackets(err error) error {
	if miss := asPathError(err); miss != nil {
		miss.inBrackets = true
	}
	return err
}

// matching returns the elements of a collection that pass a test, or all of them if that is nil.
func (e *evaluator) matching(collection reflect.Value, test *node) (passed []item, err error) {
	inner := elementScope(e.source.Root, reflect.Value{})
	inner.visits = e.visits
	misses := missFilter{elements: collection.Len()}
	eachChild(collection, func(next item) bool {
		if test != nil {
			inner.element = next.value
			holds, testErr := inner.truth(test)
			err = misses.filter(testErr)
			if !holds {
				return err == nil
			}
		}
		passed = append(passed, next)
		return true
	})
	e.visits = inner.visits
	return passed, err
}

// elementScope returns an evaluator whose paths start at an element, or else at the root.
func elementScope(root any, element reflect.Value) *evaluator {
	return &evaluator{
		source:     Source{Root: root},
		inLoop:     true,
		element:    element,
		bareFields: true,
	}
}

// gather follows the rest of p from each child of parent that the [*] at index i picks, and returns
// one list. A child that lacks the rest gives nil, as it does for a Selection's fields.
func (e *evaluator) gather(p Path, parent reflect.Value, i int) (reflect.Value, error) {
	chosen, err := e.choose(p, parent, i)
	if err != nil {
		return reflect.Value{}, err
	}
	nested := p.picksManyFrom(i + 1)
	misses := missFilter{elements: len(chosen)}
	all := []any{}
	for _, next := range chosen {
		v, err := e.walk(p.withSegment(i, next.segment), next.value, i+1, nil)
		if err := misses.filter(err); err != nil {
			return reflect.Value{}, err
		}
		var found any
		if v.IsValid() {
			found = v.Interface()
		}
		if nested {
			inner, _ := found.([]any)
			all = append(all, inner...)
		} else {
			all = append(all, found)
		}
	}
	return reflect.ValueOf(all), nil
}

// callAt gives the result of the call that p consists of. start is where p starts.
func (e *evaluator) callAt(p Path, start reflect.Value) (reflect.Value, error) {
	if p.Exporter != "" {
		e = elementScope(e.source.Root, start)
	}
	v, err := e.eval(compile(p.selector(0).Node))
	if v.kind == numberKind {
		return reflect.ValueOf(v.number.small), nil
	}
	return reflect.ValueOf(v.text), inBrackets(err)
}

// Targets returns a path with nothing computed for each value that p names now. Those paths still
// name the values after a change that a filter of p's would no longer match.
func (p Path) Targets(root any) (targets []Path, err error) {
	if len(p.Selectors) == 0 {
		return []Path{p}, nil
	}
	err = guard(func() error {
		start, first, err := p.origin(root)
		if err != nil {
			return err
		}
		e := evaluator{source: Source{Root: root}}
		return e.eachTarget(p, start, first, func(target Path) { targets = append(targets, target) })
	})
	return targets, err
}

// eachTarget is Targets for the value v, from which the segment at index first leads on.
func (e *evaluator) eachTarget(p Path, v reflect.Value, first int, visit func(Path)) error {
	i := first
	for i < len(p.Selectors) && p.selector(i) == nil {
		i++
	}
	if p.selector(i) == nil {
		visit(p)
		return nil
	}
	parent, err := e.walk(p.prefix(i), v, first, nil)
	if err != nil {
		return err
	}
	chosen, err := e.choose(p, unwrap(parent), i)
	if err != nil {
		return err
	}
	for _, next := range chosen {
		if err := e.eachTarget(p.withSegment(i, next.segment), next.value, i+1, visit); err != nil {
			return err
		}
	}
	return nil
}

// noMatchAt is the error for a collection in which the selector at index i picks nothing.
func (p Path) noMatchAt(collection reflect.Value, i int) *pathError {
	miss := p.missBecause(collection, i, func() string {
		if collection.Len() == 0 {
			return "is empty"
		}
		return fmt.Sprintf("has %s, and none where %s", words.Count(collection.Len(), "element"), p.selector(i).Node.Text)
	})
	miss.transient = true
	return miss
}

// ambiguousAt is the error for a filter, at index i, that several elements pass.
func (p Path) ambiguousAt(chosen []item, i int) error {
	var keys []string
	for _, next := range chosen {
		keys = append(keys, next.segment)
	}
	const format = "%s matches %d elements (%s); narrow the filter, or write [* where %s] for all of them"
	return fmt.Errorf(format, p.prefix(i+1), len(chosen), words.JoinNames(keys), p.selector(i).Node.Text)
}
