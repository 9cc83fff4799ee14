package state

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// These say why a JSON value cannot be written. Each completes the sentence of assignError.
var (
	errDoesNotFit  = errors.New("does not fit that")
	errCopy        = errors.New("cannot replace what the game holds a copy of")
	errUnknownType = errors.New("does not say which type it is to hold")
	errNilPointer  = errors.New("cannot be written through the nil pointer in it")
	errLength      = errors.New("has another length")
	errNotTime     = errors.New("is not an RFC 3339 time")
	errNotDuration = errors.New("is not a duration")
	errNotWhole    = errors.New("is not a whole number")
	errOverflow    = errors.New("overflows that")
)

// assignError says that src cannot be written into dst, which is at a path.
func assignError(dst, src reflect.Value, at Path, reason error) error {
	return fmt.Errorf("cannot set %s: it is %s, and %s %w", at, describeType(dst), valueOf(src), reason)
}

// assign plans to write src, which is decoded JSON, into dst, which is at the path at.
// The methods below are its cases, and have the same parameters.
func (e *editor) assign(dst, src reflect.Value, at Path) error {
	src = unwrap(src)
	switch {
	case isAtomic(dst):
		return e.assignAtomic(dst, src, at)
	case !src.IsValid():
		return e.assignNull(dst, src, at)
	case dst.Kind() == reflect.Pointer:
		return e.assignPointer(dst, src, at)
	case isReadableReflectValue(dst) && unwrap(dst).IsValid(), typedPointer(dst).Kind() == reflect.Pointer:
		return e.assignInside(dst, src, at)
	case dst.Kind() == reflect.Interface:
		return e.assignInterface(dst, src, at)
	case src.Kind() == reflect.Map && readsAsObject(dst):
		return e.merge(dst, src, at)
	case src.Kind() == reflect.Slice && isList(dst):
		return e.assignList(dst, src, at)
	}
	return e.assignScalar(dst, src, at)
}

// assignScalar writes a boolean, a string or a number, or else the value of the expression that a string spells.
func (e *editor) assignScalar(dst, src reflect.Value, at Path) error {
	scalar := newValue(dst.Type())
	given := valueOf(src)
	reason := setScalar(scalar, given)
	if reason != nil && isExpressionFor(dst, given) {
		reason = e.setComputed(scalar, dst, given.text, reason)
	}
	if reason != nil {
		return assignError(dst, src, at, reason)
	}
	e.store(dst, scalar)
	return nil
}

// setComputed is setScalar for the value that an expression has for dst. asString is why the text itself does not fit.
func (e *editor) setComputed(scalar, dst reflect.Value, text string, asString error) error {
	result, err := e.evaluateFor(dst, text)
	if err != nil {
		// The cause is not wrapped, as a path that is missing here is not the path to set.
		return fmt.Errorf("%w; as an expression: %s", asString, err.Error())
	}
	if reason := setScalar(scalar, result); reason != nil {
		return fmt.Errorf("is %s, which %w", result, reason)
	}
	return nil
}

func readsAsObject(v reflect.Value) bool {
	if v.Kind() == reflect.Struct {
		return !isOpaque(v)
	}
	return hasNamedKeys(v)
}

func (e *editor) assignAtomic(dst, src reflect.Value, at Path) error {
	held := addressable(loadAtomic(dst))
	if err := e.assign(held, src, at); err != nil {
		return err
	}
	e.later(func() { storeAtomic(dst, held) })
	return nil
}

func (e *editor) assignNull(dst, src reflect.Value, at Path) error {
	if !takesNull(dst.Kind()) {
		return assignError(dst, src, at, errDoesNotFit)
	}
	if !dst.CanSet() {
		return assignError(dst, src, at, errCopy)
	}
	e.store(dst, reflect.Zero(dst.Type()))
	return nil
}

func takesNull(kind reflect.Kind) bool {
	switch kind {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map, reflect.Func:
		return true
	default:
		return false
	}
}

// assignPointer writes into what dst points to, and gives a nil pointer a new value.
func (e *editor) assignPointer(dst, src reflect.Value, at Path) error {
	if dst.IsNil() {
		fresh := reflect.New(dst.Type().Elem())
		if err := e.assign(fresh.Elem(), src, at); err != nil {
			return err
		}
		e.store(dst, fresh.Convert(dst.Type()))
		return nil
	}
	if !unwrap(dst).IsValid() {
		// The nil lies further in, so it is reached one step at a time.
		return e.assign(dst.Elem(), src, at)
	}
	return e.assignInside(dst, src, at)
}

// assignInterface writes into what dst holds, which keeps its type. A nil interface has no
// such type, so it can be given a value only if it has no methods.
func (e *editor) assignInterface(dst, src reflect.Value, at Path) error {
	if dst.IsNil() {
		if dst.NumMethod() > 0 {
			return assignError(dst, src, at, errUnknownType)
		}
		e.store(dst, reflect.ValueOf(plainGoValue(src)))
		return nil
	}
	if !unwrap(dst).IsValid() {
		return assignError(dst, src, at, errNilPointer)
	}
	return e.assignInside(dst, src, at)
}

func (e *editor) assignInside(dst, src reflect.Value, at Path) error {
	return e.inside(dst, func(held reflect.Value) error { return e.assign(held, src, at) })
}

// assignList replaces a slice with a new one, or writes each element of an array.
func (e *editor) assignList(dst, src reflect.Value, at Path) error {
	list := dst
	if dst.Kind() == reflect.Slice {
		list = reflect.MakeSlice(dst.Type(), src.Len(), src.Len())
		e.store(dst, list)
	}
	if list.Len() != src.Len() {
		return assignError(dst, src, at, errLength)
	}
	for i := range src.Len() {
		elementPath := at.child(strconv.Itoa(i))
		if err := e.assign(list.Index(i), src.Index(i), elementPath); err != nil {
			return err
		}
	}
	return nil
}

// merge writes each member of a JSON object into a struct or a map, and leaves the rest.
func (e *editor) merge(dst, src reflect.Value, at Path) error {
	for _, member := range sortedEntries(src) {
		if err := e.mergeMember(dst, member, at); err != nil {
			return err
		}
	}
	return nil
}

func (e *editor) mergeMember(dst reflect.Value, member entry, at Path) error {
	memberPath := at.child(member.name)
	assignMember := func(v reflect.Value) error { return e.assign(v, member.value, memberPath) }
	if dst.Kind() == reflect.Map {
		if key, ok := e.mapKey(dst, member.name); ok {
			return e.mapValue(dst, key, assignMember)
		}
	} else if field, found := child(dst, member.name); found && field.IsValid() {
		return assignMember(field)
	}
	return memberPath.missAt(dst, len(at.Segments))
}

// plainGoValue returns decoded JSON as the Go value that an empty interface is given.
// It is what encoding/json would give, except that an integer is an int.
func plainGoValue(src reflect.Value) any {
	src = unwrap(src)
	v := valueOf(src)
	switch {
	case v.kind == nilKind:
		return nil
	case v.kind == numberKind && !v.number.isFloat && v.number.large == nil:
		return int(v.number.small)
	case v.kind == numberKind:
		return v.number.asFloat()
	case src.Kind() == reflect.Slice:
		list := make([]any, src.Len())
		for i := range list {
			list[i] = plainGoValue(src.Index(i))
		}
		return list
	case src.Kind() == reflect.Map:
		object := map[string]any{}
		for _, e := range mapEntries(src) {
			object[e.key.String()] = plainGoValue(e.value)
		}
		return object
	}
	return src.Interface()
}
