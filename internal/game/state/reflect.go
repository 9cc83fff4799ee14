package state

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"unsafe"
)

// maxIndirections bounds a chain of pointers and interfaces, which can loop.
const maxIndirections = 100

// guard runs read, and turns a panic or a memory fault in it, such as from a wild pointer,
// into an error. Every entry point that touches the game's values goes through it. It also
// freezes the message of a pathError, since the game moves on once the entry point returns.
func guard(read func() error) (err error) {
	previous := debug.SetPanicOnFault(true)
	defer debug.SetPanicOnFault(previous)
	wasUnwatched := overlay.SetUnwatched(true)
	defer overlay.SetUnwatched(wasUnwatched)
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the value cannot be read: %v", r)
		}
	}()
	err = read()
	freezeMessage(err)
	return err
}

// unwrap follows pointers, interfaces, reflect.Values and the types of sync/atomic to the
// value inside. It returns the zero Value for nil.
func unwrap(v reflect.Value) reflect.Value {
	inner, _ := unwrapNotingInterface(v)
	return inner
}

// unwrapNotingInterface is unwrap, and also reports whether an interface was on the way.
// If one was, another tick could find a value of another type.
func unwrapNotingInterface(v reflect.Value) (inner reflect.Value, behindInterface bool) {
	for range maxIndirections {
		v = typedPointer(v)
		switch {
		case v.Kind() == reflect.Pointer:
			v = v.Elem()
		case v.Kind() == reflect.Interface:
			v = v.Elem()
			behindInterface = true
		case isReadableReflectValue(v):
			v, _ = reflectedValue(v)
			behindInterface = true
		case isAtomic(v):
			v = loadAtomic(v)
		default:
			return v, behindInterface
		}
	}
	return v, behindInterface
}

var reflectValueType = reflect.TypeFor[reflect.Value]()

// isReadableReflectValue reports whether v is a reflect.Value of the game's that can be read through.
func isReadableReflectValue(v reflect.Value) bool {
	if v.Kind() != reflect.Struct || v.Type() != reflectValueType {
		return false
	}
	_, ok := reflectedValue(v)
	return ok
}

// reflectedValue returns the value inside v, which is a reflect.Value of the game's. ok is false
// for a copy of an unexported field, as only an address gets around reflect's restrictions.
func reflectedValue(v reflect.Value) (inner reflect.Value, ok bool) {
	inner, _ = v.Interface().(reflect.Value)
	return readable(inner)
}

// readable is reflectedValue, given the game's reflect.Value itself.
func readable(inner reflect.Value) (_ reflect.Value, ok bool) {
	if inner.CanAddr() {
		return reflect.NewAt(inner.Type(), inner.Addr().UnsafePointer()).Elem(), true
	}
	return inner, !inner.IsValid() || inner.CanInterface()
}

// isAtomic reports whether v is one of the types of sync/atomic that hold a value.
func isAtomic(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && shapeOf(v.Type()).atomic
}

func loadAtomic(v reflect.Value) reflect.Value {
	load := addressable(v).Addr().MethodByName("Load")
	return load.Call(nil)[0]
}

func storeAtomic(dst, v reflect.Value) {
	store := dst.Addr().MethodByName("Store")
	store.Call([]reflect.Value{v})
}

// isList reports whether v is a slice or an array.
func isList(v reflect.Value) bool {
	return v.Kind() == reflect.Slice || v.Kind() == reflect.Array
}

// newValue returns a zero value of type t that can be set.
func newValue(t reflect.Type) reflect.Value { return reflect.New(t).Elem() }

// addressable returns v, or a copy of it that has an address.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	copied := newValue(v.Type())
	copied.Set(v)
	return copied
}

// fieldOf returns a struct's field without the restrictions that reflect puts
// on unexported ones.
func fieldOf(v reflect.Value, i int) reflect.Value {
	field := addressable(v).Field(i)
	(*valueWords)(unsafe.Pointer(&field)).flags &^= unexportedFlags
	return field
}

// valueWords is the layout of a reflect.Value. Clearing its flags is several times as fast as
// making another Value for the field's address.
type valueWords struct {
	typ, data unsafe.Pointer
	flags     uintptr
}

// unexportedFlags has the flags by which reflect marks an unexported field, embedded or not.
var unexportedFlags = func() uintptr {
	type embedded struct{}
	var sample struct {
		Exported, unexported embedded
		embedded
	}
	flagsOf := func(i int) uintptr {
		field := reflect.ValueOf(&sample).Elem().Field(i)
		return (*valueWords)(unsafe.Pointer(&field)).flags
	}
	return (flagsOf(1) | flagsOf(2)) &^ flagsOf(0)
}()

// typeAddress returns what tells a type from all others. It is quicker to hash than the type.
func typeAddress(t reflect.Type) unsafe.Pointer { return (*interfaceWords)(unsafe.Pointer(&t)).data }

// interfaceWords is the layout of an interface: what tells its value's type, and then the value or its address.
type interfaceWords struct{ typ, data unsafe.Pointer }

// identity tells one pointed-to value from another. The type matters because a struct
// shares its address with its first field, and the length because a slice shares it with
// a shorter one.
type identity struct {
	addr uintptr
	// typ is a typeAddress.
	typ    unsafe.Pointer
	length int
}

// identify returns the identity of v, if v is a value that could contain itself.
func identify(v reflect.Value) (id identity, ok bool) {
	switch v.Kind() {
	case reflect.Map, reflect.Slice:
		if v.Len() == 0 {
			return identity{}, false
		}
		return identity{addr: v.Pointer(), typ: typeAddress(v.Type()), length: v.Len()}, true
	case reflect.Struct, reflect.Array:
		if !v.CanAddr() || v.Type().Size() == 0 {
			return identity{}, false
		}
		return identity{addr: v.UnsafeAddr(), typ: typeAddress(v.Type())}, true
	default:
		return identity{}, false
	}
}
