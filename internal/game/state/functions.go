package state

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/events"
	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// maxVisits keeps loops within loops from holding the game up for good.
const maxVisits = 20_000_000

func (e *evaluator) call(n *node) (value, error) {
	observed := len(e.observed)
	arg, err := e.eval(n.args[0])
	if err != nil {
		return value{}, err
	}
	switch n.name {
	case "abs":
		if arg.kind != numberValue {
			return value{}, mismatch(n.args[0], arg, "a number")
		}
		if order, _ := arg.number.compare(number{}); order < 0 {
			arg.number, err = number{}.apply("-", arg.number)
		}
		return arg, err
	case "event", "events":
		e.observed = e.observed[:observed]
		return e.event(n, arg)
	case "text":
		if e.observed = e.observed[:observed]; arg.kind != stringValue {
			return value{}, mismatch(n.args[0], arg, "a string")
		}
		return boolean(scene.Shows(arg.text)), nil
	case "changed":
		now := arg.canonical()
		if n.baseline == nil {
			n.baseline = &now
		}
		return boolean(now != *n.baseline), nil
	case "len":
		e.observed = e.observed[:observed] // The length says it all.
		if arg.kind == stringValue {
			return integer(len(arg.text)), nil
		}
	case "contains":
		if arg.kind == stringValue {
			part, err := e.typed(n.args[1], stringValue, "a string")
			return boolean(strings.Contains(arg.text, part.text)), err
		}
	}

	if !arg.isCollection() {
		return value{}, mismatch(n.args[0], arg, "a list or a map")
	}
	if n.name == "len" {
		return integer(arg.composite.Len()), nil
	}
	if e.visits += arg.composite.Len(); e.visits > maxVisits {
		return value{}, fmt.Errorf("one check of %s goes through more than the limit of %d million elements", n.text, maxVisits/1_000_000)
	}
	if n.name == "contains" {
		return e.contains(arg.composite, n)
	}
	matches, err := e.count(arg.composite, n.args[1])
	switch n.name {
	case "any":
		return boolean(matches > 0), err
	case "all":
		return boolean(matches == arg.composite.Len()), err
	}
	return integer(matches), err
}

// event says whether a name has been emitted, at or after a tick if one is
// given, and events how many times.
func (e *evaluator) event(n *node, name value) (value, error) {
	if name.kind != stringValue {
		return value{}, mismatch(n.args[0], name, "an event's name")
	}
	count, lastTick := events.Count(name.text)
	if n.name == "events" {
		return integer(int(count)), nil
	}
	if len(n.args) == 1 {
		return boolean(count > 0), nil
	}
	since, err := e.typed(n.args[1], numberValue, "a tick")
	return boolean(count > 0 && float64(lastTick) >= since.number.asFloat()), err
}

// contains looks for an element of a list or a key of a map.
func (e *evaluator) contains(collection reflect.Value, n *node) (value, error) {
	want, err := e.eval(n.args[1])
	if err != nil {
		return value{}, err
	}
	if collection.Kind() == reflect.Map {
		keys := reflect.MakeSlice(reflect.SliceOf(collection.Type().Key()), 0, collection.Len())
		collection = reflect.Append(keys, collection.MapKeys()...)
	}
	mixed := collection.Type().Elem().Kind() == reflect.Interface
	for i := range collection.Len() {
		have := valueOf(collection.Index(i))
		equal, ok := have.equals(want)
		if !ok && !mixed {
			return value{}, fmt.Errorf("cannot compare %s with %s in %s", have, want, n.text)
		}
		if equal {
			return boolean(true), nil
		}
	}
	return boolean(false), nil
}

// count returns how many elements pass test, with "it" naming each in turn.
func (e *evaluator) count(collection reflect.Value, test *node) (matches int, err error) {
	defer func(element reflect.Value, inLoop bool) { e.element, e.inLoop = element, inLoop }(e.element, e.inLoop)
	e.inLoop = true
	tally := misses{of: collection.Len()}
	err = eachElement(collection, func(element reflect.Value) error {
		e.element = element
		passed, err := e.truth(test)
		if passed && err == nil {
			matches++
		}
		return tally.excuse(err)
	})
	return matches, err
}

// eachElement visits what indexing a collection would give, in any order.
func eachElement(collection reflect.Value, visit func(reflect.Value) error) error {
	if collection.Kind() != reflect.Map {
		for i := range collection.Len() {
			if err := visit(collection.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	named := hasNamedKeys(collection)
	for it := collection.MapRange(); it.Next(); {
		element := it.Value()
		if !named {
			element = entry{key: it.Key(), value: element}.asPair()
		}
		if err := visit(element); err != nil {
			return err
		}
	}
	return nil
}
