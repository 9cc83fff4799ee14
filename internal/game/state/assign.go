package state

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"time"
)

// assign plans to write decoded JSON into dst, which is at the path at.
func (e *editor) assign(dst, src reflect.Value, at Path) error {
	src, _ = unwrap(src)
	v, kind := valueOf(src), dst.Kind()
	misfit := func(why string) error {
		return fmt.Errorf("cannot set %s: it is %s, and %s %s", at, describeType(dst), v, why)
	}
	switch {
	case kind == reflect.Struct && shapeOf(dst.Type()).atomic:
		held := addressable(loadAtomic(dst))
		err := e.assign(held, src, at)
		e.later(func() { dst.Addr().MethodByName("Store").Call([]reflect.Value{held}) })
		return err
	case v.kind == nilValue:
		if kind != reflect.Pointer && kind != reflect.Interface && kind != reflect.Slice && kind != reflect.Map && kind != reflect.Func {
			return misfit("does not fit that")
		}
		if !dst.CanSet() {
			return misfit("cannot replace what the game holds a copy of")
		}
		e.store(dst, reflect.Zero(dst.Type()))
		return nil
	case kind == reflect.Pointer && dst.IsNil():
		fresh := reflect.New(dst.Type().Elem())
		err := e.assign(fresh.Elem(), src, at)
		e.store(dst, fresh.Convert(dst.Type()))
		return err
	case kind == reflect.Interface && dst.IsNil():
		if dst.NumMethod() > 0 {
			return misfit("does not say which type it is to hold")
		}
		e.store(dst, reflect.ValueOf(natural(src)))
		return nil
	case kind == reflect.Pointer || kind == reflect.Interface:
		if held, _ := unwrap(dst); !held.IsValid() && kind == reflect.Pointer {
			return e.assign(dst.Elem(), src, at)
		} else if !held.IsValid() {
			return misfit("cannot be written through the nil pointer in it")
		}
		return e.inside(dst, func(held reflect.Value) error { return e.assign(held, src, at) })
	case src.Kind() == reflect.Map && (kind == reflect.Struct && !shapeOf(dst.Type()).opaque || kind == reflect.Map && hasNamedKeys(dst)):
		return e.merge(dst, src, at)
	case src.Kind() == reflect.Slice && (kind == reflect.Slice || kind == reflect.Array):
		list := dst
		if kind == reflect.Slice {
			list = reflect.MakeSlice(dst.Type(), src.Len(), src.Len())
			e.store(dst, list)
		} else if src.Len() != dst.Len() {
			return misfit("has another length")
		}
		for i := range src.Len() {
			if err := e.assign(list.Index(i), src.Index(i), at.child(strconv.Itoa(i))); err != nil {
				return err
			}
		}
		return nil
	}
	scalar := reflect.New(dst.Type()).Elem()
	if why := setScalar(scalar, v); why != "" {
		return misfit(why)
	}
	e.store(dst, scalar)
	return nil
}

func (e *editor) merge(dst, object reflect.Value, at Path) error {
	for _, member := range sortedEntries(object) {
		inner := at.child(member.name)
		change := func(field reflect.Value) error { return e.assign(field, member.value, inner) }
		var err error
		if dst.Kind() == reflect.Map && mapKey(dst, member.name).IsValid() {
			err = e.entry(dst, mapKey(dst, member.name), change)
		} else if field, found := child(dst, member.name); found && field.IsValid() {
			err = change(field)
		} else {
			err = inner.missAt(dst, len(at.Segments))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// setScalar stores v in dst, or says why it cannot.
func setScalar(dst reflect.Value, v value) (why string) {
	n := v.number
	if whole := n.isFloat && n.float == math.Trunc(n.float) && math.Abs(n.float) <= 1<<53; whole {
		n = number{small: int64(n.float)}
	}
	switch isInteger := dst.CanInt() || dst.CanUint(); {
	case v.kind == boolValue && dst.Kind() == reflect.Bool:
		dst.SetBool(v.truth)
	case v.kind == stringValue && dst.Kind() == reflect.String:
		dst.SetString(v.text)
	case v.kind == stringValue && dst.Type() == timeType:
		t, err := time.Parse(time.RFC3339Nano, v.text)
		if dst.Set(reflect.ValueOf(t)); err != nil {
			return "is not an RFC 3339 time"
		}
	case v.kind == stringValue && dst.Type() == reflect.TypeFor[time.Duration]():
		d, err := time.ParseDuration(v.text)
		if dst.SetInt(int64(d)); err != nil {
			return "is not a duration"
		}
	case v.kind != numberValue || !isInteger && !dst.CanFloat():
		return "does not fit that"
	case isInteger && n.isFloat && n.float != math.Trunc(n.float):
		return "is not a whole number"
	case dst.CanFloat() && !dst.OverflowFloat(n.asFloat()) && !math.IsInf(n.asFloat(), 0):
		dst.SetFloat(n.asFloat())
	case dst.CanInt() && !n.isFloat && n.large == nil && !dst.OverflowInt(n.small):
		dst.SetInt(n.small)
	case dst.CanUint() && !n.isFloat && n.asBig().IsUint64() && !dst.OverflowUint(n.asBig().Uint64()):
		dst.SetUint(n.asBig().Uint64())
	default:
		return "overflows that"
	}
	return ""
}

// natural returns decoded JSON as the Go value that an empty interface is
// given, in which a whole number is an int.
func natural(src reflect.Value) any {
	src, _ = unwrap(src)
	switch v := valueOf(src); {
	case v.kind == nilValue:
		return nil
	case v.kind == numberValue && !v.number.isFloat && v.number.large == nil:
		return int(v.number.small)
	case v.kind == numberValue:
		return v.number.asFloat()
	case src.Kind() == reflect.Slice:
		list := make([]any, src.Len())
		for i := range list {
			list[i] = natural(src.Index(i))
		}
		return list
	case src.Kind() == reflect.Map:
		object := map[string]any{}
		for it := src.MapRange(); it.Next(); {
			object[it.Key().String()] = natural(it.Value())
		}
		return object
	}
	return src.Interface()
}
