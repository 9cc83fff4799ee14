package state

import (
	"reflect"
	"strconv"
)

// child returns the field, element or map value of v that a path's segment names.
func child(v reflect.Value, segment string) (_ reflect.Value, found bool) {
	switch v.Kind() {
	case reflect.Struct:
		return structChild(v, segment)
	case reflect.Slice, reflect.Array:
		return listChild(v, segment)
	case reflect.Map:
		return mapChild(v, segment)
	case reflect.Func:
		variables, _ := captured(v)
		return child(variables, segment)
	default:
		return reflect.Value{}, false
	}
}

func hasChild(v reflect.Value, segment string) bool {
	_, found := child(v, segment)
	return found
}

func structChild(v reflect.Value, segment string) (reflect.Value, bool) {
	s := shapeOf(v.Type())
	field, found := s.field(segment)
	if !found || s.opaque {
		return reflect.Value{}, false
	}
	return field.of(v), true
}

func listChild(list reflect.Value, segment string) (reflect.Value, bool) {
	i, ok := parseIndex(segment, list.Len())
	if !ok {
		return reflect.Value{}, false
	}
	return list.Index(i), true
}

func mapChild(m reflect.Value, segment string) (reflect.Value, bool) {
	if !hasNamedKeys(m) {
		entries := sortedEntries(m)
		i, ok := parseIndex(segment, len(entries))
		if !ok {
			return reflect.Value{}, false
		}
		return entries[i].asPair(), true
	}
	key, ok := parseKey(segment, m.Type().Key())
	if !ok {
		return reflect.Value{}, false
	}
	v := mapIndex(m, key)
	return v, v.IsValid()
}

// parseIndex reads a path's segment as an index into a list of the given length. A negative
// one counts from the end.
func parseIndex(segment string, length int) (index int, ok bool) {
	i, err := strconv.Atoi(segment)
	if i < 0 {
		i += length
	}
	return i, err == nil && i >= 0 && i < length
}

// item is a field, an element or a map value, with the segment that names it in its parent.
type item struct {
	segment string
	// named is true if the segment is a name or a key of the game's. It is false for an
	// index, and for the "key" and "value" of a pair.
	named bool
	// folded is that of a member.
	folded bool
	value  reflect.Value
}

// eachChild visits the fields, elements or entries of v in order, until visit returns false.
func eachChild(v reflect.Value, visit func(item) bool) {
	switch v.Kind() {
	case reflect.Struct:
		eachField(v, visit)
	case reflect.Map:
		eachEntry(v, visit)
	case reflect.Func:
		variables, _ := captured(v)
		eachChild(variables, visit)
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			if !visit(item{segment: strconv.Itoa(i), value: v.Index(i)}) {
				return
			}
		}
	default:
		// No other kind has children.
	}
}

func eachField(v reflect.Value, visit func(item) bool) {
	s := shapeOf(v.Type())
	if s.opaque {
		return
	}
	v = addressable(v)
	named := v.Type() != pairType
	for _, m := range s.members {
		if !visit(item{segment: m.name, named: named, folded: m.folded, value: m.of(v)}) {
			return
		}
	}
}

func eachEntry(m reflect.Value, visit func(item) bool) {
	named := hasNamedKeys(m)
	for i, e := range sortedEntries(m) {
		next := item{segment: e.name, named: true, value: e.value}
		if !named {
			next = item{segment: strconv.Itoa(i), value: e.asPair()}
		}
		if !visit(next) {
			return
		}
	}
}

// eachElement visits the children of a list or a map, until visit returns an error. It is
// cheaper than eachChild, as it makes no segments and does not sort a map.
func eachElement(collection reflect.Value, visit func(position, reflect.Value) error) error {
	if isList(collection) {
		for i := range collection.Len() {
			if err := visit(position{index: i}, collection.Index(i)); err != nil {
				return err
			}
		}
		return nil
	}
	named := hasNamedKeys(collection)
	for _, e := range mapEntries(collection) {
		element := e.value
		if !named {
			element = e.asPair()
		}
		if err := visit(position{key: e.key}, element); err != nil {
			return err
		}
	}
	return nil
}
