package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// Set writes a JSON value at p. An object merges into a struct or a map, and
// anything else replaces what is there. The last name may be a new key of a map.
// A string that is to become a number or a boolean is an expression. With a [*], each
// value is written. An edit that is refused changes nothing, here and in Append and Delete.
func (p Path) Set(root any, value json.RawMessage) error {
	src, err := decodeJSON(string(value))
	if err != nil {
		return err
	}
	e := editor{path: p, mayAddKey: true}
	return e.edit(root, func(dst reflect.Value) error {
		e.targets++
		return e.assign(dst, src, e.path)
	})
}

// Append adds an element to the list at p.
func (p Path) Append(root any, value json.RawMessage) error {
	src, err := decodeJSON(string(value))
	if err != nil {
		return err
	}
	e := editor{path: p}
	return e.editInside(root, func(list reflect.Value) error {
		if list.Kind() != reflect.Slice {
			return fmt.Errorf("cannot append to %s: it is %s, not a slice", e.path, describeType(list))
		}
		element := newValue(list.Type().Elem())
		at := e.path.child(strconv.Itoa(list.Len()))
		if err := e.assign(element, src, at); err != nil {
			return err
		}
		e.targets++
		e.later(func() { list.Set(reflect.Append(list, element)) })
		return nil
	})
}

// Delete removes the element or map entry at p.
func (p Path) Delete(root any) error {
	if len(p.Segments) == 0 {
		return errors.New("cannot delete the root")
	}
	last := len(p.Segments) - 1
	e := editor{path: p.Parent()}
	return e.editInside(root, func(parent reflect.Value) error {
		// p is given the segments that have been worked out on the way, for messages.
		segments, err := e.segmentsToDelete(p.under(e.path), parent, last)
		if err != nil || len(segments) == 0 {
			return err
		}
		e.targets += len(segments)
		switch parent.Kind() {
		case reflect.Slice:
			e.store(parent, withoutElements(parent, segments))
		case reflect.Map:
			for _, segment := range segments {
				key, _ := e.mapKey(parent, segment)
				e.later(func() { setMapIndex(parent, key, reflect.Value{}) })
			}
		default:
			return fmt.Errorf("cannot delete %s: %s is %s, not a slice or a map", p, e.path, describeType(parent))
		}
		return nil
	})
}

// segmentsToDelete returns the indexes or keys that p's segment at index i names in parent, which has them all.
func (e *editor) segmentsToDelete(p Path, parent reflect.Value, i int) ([]string, error) {
	if p.selector(i) == nil {
		_, err := e.scope.step(p, parent, i)
		return p.Segments[i:], err
	}
	chosen, err := e.choose(p, parent, i)
	if err != nil {
		return nil, err
	}
	var segments []string
	for _, next := range chosen {
		if !next.value.IsValid() {
			return nil, p.withSegment(i, next.segment).missAt(parent, i)
		}
		segments = append(segments, next.segment)
	}
	return segments, nil
}

// withoutElements returns a new slice, so that others that share the old array keep their elements.
func withoutElements(list reflect.Value, segments []string) reflect.Value {
	dropped := make([]bool, list.Len())
	for _, segment := range segments {
		i, _ := parseIndex(segment, list.Len())
		dropped[i] = true
	}
	rest := reflect.MakeSlice(list.Type(), 0, list.Len()-len(segments))
	for i := range list.Len() {
		if !dropped[i] {
			rest = reflect.Append(rest, list.Index(i))
		}
	}
	return rest
}

// describeType completes "it is ..." in a message.
func describeType(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	return "of type " + typeName(v.Type())
}
