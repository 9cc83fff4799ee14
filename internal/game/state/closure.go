package state

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// A func value points to a block of memory: the address of its code, and then what it has captured.
// Paths see those variables as the func's fields.

// Capture is a variable that a closure has captured.
type Capture struct {
	Name   string
	Offset uintptr
	Type   reflect.Type
	// ByReference is set if the function reaches the variable through a pointer. Type is then the pointer's.
	ByReference bool
}

// closureType is a stand-in for the blocks of one function. It is nil if none of its variables is known.
type closureType struct{ reflect.Type }

// captured returns a struct of the variables that v has captured, if v is a func that has any.
func captured(v reflect.Value) (variables reflect.Value, ok bool) {
	known := program.Load()
	if v.Kind() != reflect.Func || v.IsNil() || known == nil {
		return reflect.Value{}, false
	}
	cached, _ := known.closureTypes.Load(v.Pointer())
	t, isCached := cached.(closureType)
	if !isCached {
		t = known.describeClosure(v)
		known.closureTypes.Store(v.Pointer(), t)
	}
	if t.Type == nil {
		return reflect.Value{}, false
	}
	return reflect.NewAt(t.Type, blockOf(v)).Elem(), true
}

func blockOf(v reflect.Value) unsafe.Pointer {
	return *(*unsafe.Pointer)(addressable(v).Addr().UnsafePointer())
}

// describeClosure leaves the closures of the engine and the standard library shut, as it does their structs.
func (p *knownProgram) describeClosure(v reflect.Value) closureType {
	name := funcName(v)
	if !isClosureName(name) || !protocol.IsGameCode(name) {
		return closureType{}
	}
	return closureOf(packageOfFunction(name), withoutDoubtful(p.Captures(v.Pointer()), blockOf(v)))
}

// withoutDoubtful drops each capture by reference whose pointer may not be in the block. The compiler
// describes a small variable in the same way when it lies in the block itself, and only the function's
// own pointer leads to it.
func withoutDoubtful(captures []Capture, block unsafe.Pointer) []Capture {
	// maxInBlock is the size of the largest variable that the compiler copies into a block.
	const maxInBlock = 128

	heap := currentHeap()
	var certain []Capture
	for i, capture := range captures {
		if !capture.ByReference {
			certain = append(certain, capture)
			continue
		}
		variable := capture.Type.Elem()
		room := uintptr(maxInBlock)
		if i+1 < len(captures) {
			room = min(room, captures[i+1].Offset-capture.Offset)
		}
		if variable.Size() > room || startsWithHeapAddress(block, capture.Offset, variable, heap) {
			certain = append(certain, capture)
		}
	}
	return certain
}

// startsWithHeapAddress reports whether the word at an offset is an address that a variable of this
// type could not start with.
func startsWithHeapAddress(block unsafe.Pointer, offset uintptr, variable reflect.Type, heap heapRange) bool {
	const word = unsafe.Sizeof(uintptr(0))
	if offset%word != 0 || variable.Size() == 0 || mayStartWithPointer(variable) {
		return false
	}
	return heap.has(reflect.ValueOf(*(*uintptr)(unsafe.Add(block, offset))))
}

// mayStartWithPointer is false for an interface, whose first word leads to the program's own tables.
func mayStartWithPointer(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		return t.NumField() == 0 || mayStartWithPointer(t.Field(0).Type)
	case reflect.Array:
		return t.Len() == 0 || mayStartWithPointer(t.Elem())
	case reflect.Interface, reflect.Complex64, reflect.Complex128:
		return false
	default:
		return !isNumberOrBool(t.Kind())
	}
}

func closureOf(pkg string, captures []Capture) closureType {
	standsFor := pkg + ".closure"
	var fields []reflect.StructField
	var end uintptr
	taken := map[string]bool{}
	for _, capture := range captures {
		if capture.Offset < end || taken[capture.Name] {
			continue
		}
		if gap := capture.Offset - end; gap > 0 {
			fields = append(fields, StandInField(standsFor, "_", reflect.ArrayOf(int(gap), reflect.TypeFor[byte]())))
		}
		field := StandInField(standsFor, capture.Name, capture.Type)
		if capture.ByReference {
			field = asVariable(field)
		}
		fields = append(fields, field)
		taken[capture.Name] = true
		end = capture.Offset + capture.Type.Size()
	}
	if fields == nil {
		return closureType{}
	}
	return closureType{reflect.StructOf(fields)}
}

// packageOfFunction returns "example.com/game/ui" for "example.com/game/ui.(*Menu).open.func1".
func packageOfFunction(name string) string {
	name, _, _ = strings.Cut(name, "[")
	folder := name[:strings.LastIndex(name, "/")+1]
	last, _, _ := strings.Cut(name[len(folder):], ".")
	return folder + last
}

// closure writes a func's name, and its variables as far as the limits allow.
func (w *writer) closure(name string, variables reflect.Value, depth int) {
	w.raw("{")
	w.key("$func")
	w.quote(name)
	start := len(w.out)
	w.value(variables, depth)
	// The variables, or the marker in their place, are an object with at least one member. They join the name.
	w.out[start] = ','
}
