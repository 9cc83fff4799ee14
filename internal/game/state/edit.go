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
// An edit that is refused changes nothing, here and in Append and Delete.
func (p Path) Set(root any, value json.RawMessage) error {
	src, err := decodeJSON(string(value))
	if err != nil {
		return err
	}
	e := editor{path: p, mayAddKey: true}
	return e.edit(root, func(dst reflect.Value) error {
		return e.assign(dst, src, p)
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
			return fmt.Errorf("cannot append to %s: it is %s, not a slice", p, describeType(list))
		}
		element := newValue(list.Type().Elem())
		at := p.child(strconv.Itoa(list.Len()))
		if err := e.assign(element, src, at); err != nil {
			return err
		}
		e.later(func() { list.Set(reflect.Append(list, element)) })
		return nil
	})
}

// Delete removes the element or map entry at p.
func (p Path) Delete(root any) error {
	if len(p.Segments) == 0 {
		return errors.New("cannot delete the root")
	}
	// This checks the last segment, so it is known below to be a valid index or key.
	if _, err := p.Query(root); err != nil {
		return err
	}
	last := p.Segments[len(p.Segments)-1]
	e := editor{path: p.Parent()}
	return e.editInside(root, func(parent reflect.Value) error {
		switch parent.Kind() {
		case reflect.Slice:
			i, _ := parseIndex(last, parent.Len())
			e.store(parent, withoutElement(parent, i))
		case reflect.Map:
			key, _ := mapKey(parent, last)
			e.later(func() { setMapIndex(parent, key, reflect.Value{}) })
		default:
			return fmt.Errorf("cannot delete %s: %s is %s, not a slice or a map", p, p.Parent(), describeType(parent))
		}
		return nil
	})
}

// withoutElement returns a new slice, so that others that share the old array keep their elements.
func withoutElement(list reflect.Value, i int) reflect.Value {
	rest := reflect.MakeSlice(list.Type(), 0, list.Len()-1)
	rest = reflect.AppendSlice(rest, list.Slice(0, i))
	return reflect.AppendSlice(rest, list.Slice(i+1, list.Len()))
}

// describeType completes "it is ..." in a message.
func describeType(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	return "of type " + typeName(v.Type())
}
