package state

import (
	"encoding/json"
	"reflect"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

var (
	jsonNumberType = reflect.TypeFor[json.Number]()
	timeType       = reflect.TypeFor[time.Time]()
)

// valueKind says which field of a value is set.
type valueKind int

const (
	nilKind valueKind = iota
	boolKind
	numberKind
	stringKind
	// compositeKind is for everything else: mostly structs, lists and maps, but also
	// funcs, channels and complex numbers.
	compositeKind
)

// value is a Go value as conditions see it, whatever its exact type. The zero value is nil.
type value struct {
	kind      valueKind
	truth     bool
	number    number
	text      string
	composite reflect.Value
}

func boolValue(b bool) value { return value{kind: boolKind, truth: b} }

func numberValue(n number) value { return value{kind: numberKind, number: n} }

func intValue(i int) value { return numberValue(number{small: int64(i)}) }

func stringValue(s string) value { return value{kind: stringKind, text: s} }

// valueOf converts what v holds behind any pointers and interfaces. A time is a string.
func valueOf(v reflect.Value) value {
	v = unwrap(v)
	if n, ok := numberOf(v); ok {
		return numberValue(n)
	}
	switch v.Kind() {
	case reflect.Invalid:
		return value{}
	case reflect.Bool:
		return boolValue(v.Bool())
	case reflect.String:
		return valueOfString(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		if v.IsNil() {
			return value{}
		}
	default:
		if v.Type() == timeType {
			return stringValue(formatTime(v))
		}
	}
	return value{kind: compositeKind, composite: v}
}

// valueOfString converts a string, which is a number if it is a json.Number.
func valueOfString(v reflect.Value) value {
	if v.Type() == jsonNumberType {
		if n, ok := parseNumber(v.String()); ok {
			return numberValue(n)
		}
	}
	return stringValue(v.String())
}

func formatTime(v reflect.Value) string {
	t, _ := v.Interface().(time.Time)
	return t.Format(time.RFC3339Nano)
}

// decodeJSON reads one JSON value, keeping its numbers exact.
func decodeJSON(text string) (reflect.Value, error) {
	decoded, err := expr.DecodeJSON(text)
	return reflect.ValueOf(decoded), err
}

// String renders v for a message. It cuts a long value short.
func (v value) String() string {
	switch v.kind {
	case boolKind:
		return strconv.FormatBool(v.truth)
	case numberKind:
		return v.number.String()
	case stringKind:
		return brief(reflect.ValueOf(v.text))
	case compositeKind:
		return brief(v.composite)
	default:
		return "nil"
	}
}

// canonical renders all that can be read of v, so that equal texts mean equal values.
func (v value) canonical() string {
	switch v.kind {
	case stringKind:
		return strconv.Quote(v.text)
	case compositeKind:
		// The type is written apart, as any interface that held v has been unwrapped.
		return v.composite.Type().String() + completeJSON(v.composite, true)
	default:
		return v.String()
	}
}

// completeJSON writes v out, or gives its checksum if it is too large or too deep for that.
// comparing is the writer's field of that name.
func completeJSON(v reflect.Value, comparing bool) string {
	w := writerAt(Path{}, Limits{Items: maxBudget}, maxBudget)
	w.comparing = comparing
	w.value(v, 0)
	if w.cut {
		return `{"$checksum":"` + checksumOf(v) + `"}`
	}
	return string(w.out)
}

// isCollection reports whether v is a list or a map.
func (v value) isCollection() bool {
	return isList(v.composite) || v.composite.Kind() == reflect.Map
}

func (v value) isStruct() bool { return v.composite.Kind() == reflect.Struct }

// isNil is Go's comparison with nil, which a slice or a map can pass too.
func (v value) isNil() bool {
	switch v.composite.Kind() {
	case reflect.Slice, reflect.Map:
		return v.composite.IsNil()
	default:
		return v.kind == nilKind
	}
}

// equals compares two values. ok is false when they are of different kinds, which is a
// mistake in the condition. nil compares with anything.
func (v value) equals(u value) (equal, ok bool) {
	if v.kind == nilKind || u.kind == nilKind {
		return v.isNil() && u.isNil(), true
	}
	if v.kind != u.kind {
		return false, false
	}
	switch v.kind {
	case boolKind:
		return v.truth == u.truth, true
	case numberKind:
		return v.number.equals(u.number), true
	case stringKind:
		return v.text == u.text, true
	default:
		return sameComposite(v, u), true
	}
}

// sameComposite compares by way of JSON, so that a struct can equal a JSON object.
func sameComposite(a, b value) bool {
	decodedA, err := decodeJSON(completeJSON(a.composite, false))
	if err != nil {
		return false
	}
	decodedB, err := decodeJSON(completeJSON(b.composite, false))
	if err != nil {
		return false
	}
	return sameJSON(decodedA, decodedB)
}

// sameJSON compares decoded JSON, whatever the order of an object's keys or
// the spelling of a number.
func sameJSON(decodedA, decodedB reflect.Value) bool {
	a := valueOf(decodedA)
	b := valueOf(decodedB)
	if a.kind != compositeKind || b.kind != compositeKind {
		equal, _ := a.equals(b)
		return equal
	}
	if a.composite.Kind() != b.composite.Kind() || a.composite.Len() != b.composite.Len() {
		return false
	}
	if a.composite.Kind() == reflect.Map {
		return sameJSONMembers(a.composite, b.composite)
	}
	for i := range a.composite.Len() {
		if !sameJSON(a.composite.Index(i), b.composite.Index(i)) {
			return false
		}
	}
	return true
}

// sameJSONMembers compares two objects that have equally many members.
func sameJSONMembers(a, b reflect.Value) bool {
	for _, e := range mapEntries(a) {
		other := mapIndex(b, e.key)
		if !other.IsValid() || !sameJSON(e.value, other) {
			return false
		}
	}
	return true
}
