package state

import (
	"reflect"
	"unsafe"
)

// pointeeTypes is what the overlay adds to package reflect. It is nil without the overlay.
var pointeeTypes, _ = any(reflect.Invalid).(interface {
	EbipilotPointee(p unsafe.Pointer) reflect.Type
})

// typedPointer gives an unsafe.Pointer its type back, if the game had the pointer from package reflect.
// It returns any other value as it is.
func typedPointer(v reflect.Value) reflect.Value {
	if v.Kind() != reflect.UnsafePointer {
		return v
	}
	t := pointeeType(v.UnsafePointer())
	if t == nil {
		return v
	}
	return reflect.NewAt(t, v.UnsafePointer())
}

// pointeeType returns the type of what p points to, or nil if that is not known.
func pointeeType(p unsafe.Pointer) reflect.Type {
	if pointeeTypes == nil {
		return nil
	}
	return pointeeTypes.EbipilotPointee(p)
}
