package state

import (
	"encoding/json"
	"reflect"
	"strconv"
	"time"
)

type valueKind int

const (
	nilValue valueKind = iota
	boolValue
	numberValue
	stringValue
	compositeValue
)

// value is what a part of a condition evaluates to.
type value struct {
	kind      valueKind
	truth     bool
	number    number
	text      string
	composite reflect.Value
}

var jsonNumberType = reflect.TypeFor[json.Number]()

func boolean(b bool) value { return value{kind: boolValue, truth: b} }

func integer(i int) value { return value{kind: numberValue, number: number{small: int64(i)}} }

func valueOf(v reflect.Value) value {
	v, _ = unwrap(v)
	if n, ok := numberOf(v); ok {
		return value{kind: numberValue, number: n}
	}
	switch v.Kind() {
	case reflect.Invalid:
		return value{}
	case reflect.Bool:
		return boolean(v.Bool())
	case reflect.String:
		if v.Type() == jsonNumberType {
			if n, ok := parseNumber(v.String()); ok {
				return value{kind: numberValue, number: n}
			}
		}
		return value{kind: stringValue, text: v.String()}
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return value{}
		}
	case reflect.Struct:
		if v.Type() == timeType {
			t, _ := v.Interface().(time.Time)
			return value{kind: stringValue, text: t.Format(time.RFC3339Nano)}
		}
	default:
	}
	return value{kind: compositeValue, composite: v}
}

// String renders v for a message.
func (v value) String() string {
	switch v.kind {
	case boolValue:
		return strconv.FormatBool(v.truth)
	case numberValue:
		return v.number.String()
	case stringValue:
		return brief(reflect.ValueOf(v.text))
	case compositeValue:
		return brief(v.composite)
	default:
		return "nil"
	}
}

// canonical renders all of v, so that equal texts mean equal values.
func (v value) canonical() string {
	switch v.kind {
	case stringValue:
		return strconv.Quote(v.text)
	case compositeValue:
		w := writer{limits: Limits{Items: maxBudget}, budget: maxBudget, open: map[identity]int{}}
		w.value(v.composite, 0)
		return string(w.out)
	default:
		return v.String()
	}
}

// isCollection reports whether v is a list or a map.
func (v value) isCollection() bool {
	k := v.composite.Kind()
	return k == reflect.Slice || k == reflect.Array || k == reflect.Map
}

// isNil is Go's comparison with nil, which a slice or a map can pass too.
func (v value) isNil() bool {
	k := v.composite.Kind()
	return v.kind == nilValue || (k == reflect.Slice || k == reflect.Map) && v.composite.IsNil()
}

// equals compares two values. ok is false when they are of different
// kinds, which is a mistake in the condition; nil compares with anything.
func (v value) equals(u value) (equal, ok bool) {
	switch {
	case v.kind == nilValue || u.kind == nilValue:
		return v.isNil() && u.isNil(), true
	case v.kind != u.kind:
		return false, false
	case v.kind == numberValue:
		order, ordered := v.number.compare(u.number)
		return ordered && order == 0, true
	case v.kind == compositeValue:
		a, errA := decodeJSON(v.canonical())
		b, errB := decodeJSON(u.canonical())
		return errA == nil && errB == nil && sameJSON(valueOf(a), valueOf(b)), true
	}
	return v.truth == u.truth && v.text == u.text, true
}

// sameJSON compares decoded JSON, whatever the order of an object's keys or
// the spelling of a number.
func sameJSON(a, b value) bool {
	if a.kind != compositeValue || b.kind != compositeValue {
		equal, _ := a.equals(b)
		return equal
	}
	x, y := a.composite, b.composite
	if x.Kind() != y.Kind() || x.Len() != y.Len() {
		return false
	}
	if x.Kind() == reflect.Map {
		for it := x.MapRange(); it.Next(); {
			if other := y.MapIndex(it.Key()); !other.IsValid() || !sameJSON(valueOf(it.Value()), valueOf(other)) {
				return false
			}
		}
		return true
	}
	for i := range x.Len() {
		if !sameJSON(valueOf(x.Index(i)), valueOf(y.Index(i))) {
			return false
		}
	}
	return true
}
