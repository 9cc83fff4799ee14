package state

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// maxVisits keeps loops within loops from holding the game up for good.
const maxVisits = 20_000_000

// call evaluates a call of one of expr.FunctionNames. To add a function, list it there,
// and give it a case and a method here.
func (e *evaluator) call(n *node) (value, error) {
	if game := gameOf(e.source.Root); game != nil && game.CannotObserve != nil && observesOutput(n.name) {
		return value{}, game.CannotObserve
	}
	switch n.name {
	case "abs":
		return e.callAbs(n)
	case "all":
		return e.callAll(n)
	case "any":
		return e.callAny(n)
	case "changed":
		return e.callChanged(n)
	case "contains":
		return e.callContains(n)
	case "count":
		return e.callCount(n)
	case "entities":
		return e.callEntities(n)
	case "event":
		return e.callEvent(n)
	case "events":
		return e.callEvents(n)
	case "len":
		return e.callLen(n)
	case "sound":
		return e.callSound(n)
	case "sprite":
		return e.callSprite(n)
	case "text":
		return e.callText(n)
	case "type":
		return e.callType(n)
	}
	return value{}, fmt.Errorf("the function %q is not implemented", n.name)
}

// evalUnobserved evaluates an argument that is left out of the Verdict, because the result
// of the call says all that matters.
func (e *evaluator) evalUnobserved(n *node) (value, error) {
	before := len(e.observed)
	v, err := e.eval(n)
	if err != nil {
		return value{}, err
	}
	e.observed = e.observed[:before]
	return v, nil
}

// unobservedString is evalUnobserved for an argument that must be a string. noun says in
// the error what the string is for.
func (e *evaluator) unobservedString(n *node, noun string) (string, error) {
	v, err := e.evalUnobserved(n)
	if err != nil {
		return "", err
	}
	if v.kind != stringKind {
		return "", wrongKindError(n, v, noun)
	}
	return v.text, nil
}

// observesOutput reports whether a function asks what the game has drawn or played.
func observesOutput(function string) bool {
	return function == "text" || function == "sprite" || function == "sound"
}

// callAbs gives the absolute value of a number.
func (e *evaluator) callAbs(n *node) (value, error) {
	v, err := e.evalAs(n.args[0], numberKind, "a number")
	if err != nil {
		return value{}, err
	}
	if v.number.less(number{}) {
		return numberValue(v.number.negated()), nil
	}
	return v, nil
}

// callChanged says whether a value differs from what it was at the first check.
func (e *evaluator) callChanged(n *node) (value, error) {
	v, err := e.eval(n.args[0])
	if err != nil {
		return value{}, err
	}
	current := v.canonical()
	key := e.baselineKey(n)
	baseline, seen := n.baselines[key]
	if !seen {
		if n.baselines == nil {
			n.baselines = map[string]string{}
		}
		n.baselines[key] = current
	}
	changed := seen && current != baseline
	if !changed && v.kind == compositeKind {
		e.unchanged = append(e.unchanged, located{path: n.args[0].path, value: v.composite})
	}
	return boolValue(changed), nil
}

// callText says whether a line on the screen contains a string.
func (e *evaluator) callText(n *node) (value, error) {
	text, err := e.unobservedString(n.args[0], "a string")
	if err != nil {
		return value{}, err
	}
	return boolValue(scene.Shows(text)), nil
}

// callEvent says whether an event has been emitted, at or after a tick if one is given.
func (e *evaluator) callEvent(n *node) (value, error) {
	name, err := e.unobservedString(n.args[0], "an event's name")
	if err != nil {
		return value{}, err
	}
	count, lastTick := registry.CountEvents(name)
	if len(n.args) == 1 {
		return boolValue(count > 0), nil
	}
	since, err := e.evalAs(n.args[1], numberKind, "a tick")
	if err != nil {
		return value{}, err
	}
	return boolValue(count > 0 && float64(lastTick) >= since.number.asFloat()), nil
}

// callEvents gives how many times an event has been emitted.
func (e *evaluator) callEvents(n *node) (value, error) {
	name, err := e.unobservedString(n.args[0], "an event's name")
	if err != nil {
		return value{}, err
	}
	count, _ := registry.CountEvents(name)
	return intValue(int(count)), nil
}

// callLen gives the length of a list or a map, or of a string in bytes.
func (e *evaluator) callLen(n *node) (value, error) {
	v, err := e.evalUnobserved(n.args[0])
	switch {
	case err != nil:
		return value{}, err
	case v.kind == stringKind:
		return intValue(len(v.text)), nil
	case v.isCollection():
		return intValue(v.composite.Len()), nil
	}
	return value{}, wrongKindError(n.args[0], v, "a list or a map")
}

// callContains looks for a part of a string, an element of a list or a key of a map.
func (e *evaluator) callContains(n *node) (value, error) {
	container, err := e.eval(n.args[0])
	if err != nil {
		return value{}, err
	}
	if container.kind == stringKind {
		part, err := e.evalAs(n.args[1], stringKind, "a string")
		if err != nil {
			return value{}, err
		}
		return boolValue(strings.Contains(container.text, part.text)), nil
	}

	if err := e.checkLoop(n, container); err != nil {
		return value{}, err
	}
	want, err := e.eval(n.args[1])
	if err != nil {
		return value{}, err
	}
	list := container.composite
	if list.Kind() == reflect.Map {
		list = keyList(list)
	}
	if _, holdsNumbers := numberOf(reflect.Zero(list.Type().Elem())); holdsNumbers {
		want = e.orConstant(n.args[1], want)
	}
	return listContains(n, list, want)
}

func keyList(m reflect.Value) reflect.Value {
	keys := reflect.MakeSlice(reflect.SliceOf(m.Type().Key()), 0, m.Len())
	for _, e := range mapEntries(m) {
		keys = reflect.Append(keys, e.key)
	}
	return keys
}

func listContains(call *node, list reflect.Value, want value) (value, error) {
	// In a list of interfaces, an element of another kind is no mistake in the condition.
	mixed := list.Type().Elem().Kind() == reflect.Interface
	for i := range list.Len() {
		have := valueOf(list.Index(i))
		equal, ok := have.equals(want)
		if !ok && !mixed {
			return value{}, cannotCompareError(call, have, want)
		}
		if equal {
			return boolValue(true), nil
		}
	}
	return boolValue(false), nil
}

// callAny says whether at least one element passes a test.
func (e *evaluator) callAny(n *node) (value, error) {
	passed, _, err := e.countPassing(n)
	if err != nil {
		return value{}, err
	}
	return boolValue(passed > 0), nil
}

// callAll says whether every element passes a test.
func (e *evaluator) callAll(n *node) (value, error) {
	passed, total, err := e.countPassing(n)
	if err != nil {
		return value{}, err
	}
	return boolValue(passed == total), nil
}

// callCount gives how many elements pass a test.
func (e *evaluator) callCount(n *node) (value, error) {
	passed, _, err := e.countPassing(n)
	if err != nil {
		return value{}, err
	}
	return intValue(passed), nil
}

// countPassing applies a call's second argument to each element of its first, with "it"
// naming each in turn.
func (e *evaluator) countPassing(call *node) (passed, total int, err error) {
	collection, err := e.eval(call.args[0])
	if err != nil {
		return 0, 0, err
	}
	if err := e.checkLoop(call, collection); err != nil {
		return 0, 0, err
	}
	total = collection.composite.Len()

	// Loops may be nested, so the outer one's element is put back afterwards.
	outerElement, wasInLoop := e.element, e.inLoop
	defer func() { e.element, e.inLoop = outerElement, wasInLoop }()
	e.inLoop = true
	depth := len(e.positions)
	defer func() { e.positions = e.positions[:depth] }()

	misses := missFilter{elements: total}
	err = eachElement(collection.composite, func(at position, element reflect.Value) error {
		e.element = element
		e.positions = append(e.positions[:depth], at)
		holds, err := e.truth(call.args[1])
		if holds {
			passed++
		}
		return misses.filter(err)
	})
	return passed, total, err
}

// checkLoop returns an error unless a call may go through v, the value of its first
// argument. It counts v's elements against maxVisits.
func (e *evaluator) checkLoop(call *node, v value) error {
	if !v.isCollection() {
		return wrongKindError(call.args[0], v, "a list or a map")
	}
	return e.countVisits(call.text, v.composite.Len())
}

// countVisits counts against maxVisits the elements that a part of a condition goes through.
func (e *evaluator) countVisits(text string, elements int) error {
	e.visits += elements
	if e.visits > maxVisits {
		const millions = maxVisits / 1_000_000
		return fmt.Errorf("one check of %s goes through more than the limit of %d million elements", text, millions)
	}
	return nil
}
