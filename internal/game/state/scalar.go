package state

import (
	"math"
	"reflect"
	"time"
)

// maxExactFloat is the size up to which a float64 holds every integer exactly.
const maxExactFloat = 1 << 53

var durationType = reflect.TypeFor[time.Duration]()

// setScalar stores a boolean, a string or a number in dst at once, so dst must not be one
// of the game's values. Its error is a reason for assignError.
func setScalar(dst reflect.Value, v value) error {
	switch {
	case v.kind == boolKind && dst.Kind() == reflect.Bool:
		dst.SetBool(v.truth)
		return nil
	case v.kind == stringKind:
		return setFromString(dst, v.text)
	case v.kind == numberKind:
		return setNumber(dst, v.number)
	}
	return errDoesNotFit
}

// setFromString stores a string, or the time or the duration that it spells.
func setFromString(dst reflect.Value, text string) error {
	switch {
	case dst.Kind() == reflect.String:
		dst.SetString(text)
	case dst.Type() == timeType:
		t, err := time.Parse(time.RFC3339Nano, text)
		if err != nil {
			return errNotTime
		}
		dst.Set(reflect.ValueOf(t))
	case dst.Type() == durationType:
		d, err := time.ParseDuration(text)
		if err != nil {
			return errNotDuration
		}
		dst.SetInt(int64(d))
	default:
		return errDoesNotFit
	}
	return nil
}

func setNumber(dst reflect.Value, n number) error {
	// JSON may spell an integer as 10.0 or as 1e3.
	if n.isFloat && !n.hasFraction() && math.Abs(n.float) <= maxExactFloat {
		n = number{small: int64(n.float)}
	}
	switch {
	case dst.CanFloat():
		return setFloat(dst, n.asFloat())
	case !dst.CanInt() && !dst.CanUint():
		return errDoesNotFit
	case n.hasFraction():
		return errNotWhole
	case n.isFloat:
		// It is too large to say which integer was meant.
		return errOverflow
	case dst.CanInt():
		return setInt(dst, n)
	}
	return setUint(dst, n)
}

func setFloat(dst reflect.Value, f float64) error {
	if math.IsNaN(f) {
		return errDoesNotFit
	}
	if math.IsInf(f, 0) || dst.OverflowFloat(f) {
		return errOverflow
	}
	dst.SetFloat(f)
	return nil
}

func setInt(dst reflect.Value, n number) error {
	if n.large != nil || dst.OverflowInt(n.small) {
		return errOverflow
	}
	dst.SetInt(n.small)
	return nil
}

func setUint(dst reflect.Value, n number) error {
	exact := n.asBig()
	if !exact.IsUint64() || dst.OverflowUint(exact.Uint64()) {
		return errOverflow
	}
	dst.SetUint(exact.Uint64())
	return nil
}
