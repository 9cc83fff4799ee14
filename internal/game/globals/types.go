package globals

import (
	"debug/dwarf"
	"fmt"
	"reflect"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// The attributes that Go's linker adds to DWARF.
const (
	attrKind        = dwarf.Attr(0x2900)
	attrKey         = dwarf.Attr(0x2901)
	attrElem        = dwarf.Attr(0x2902)
	attrRuntimeType = dwarf.Attr(0x2904)
)

// types turns DWARF types into reflect's. Most have a descriptor in the
// program. The linker drops those that only a variable uses, and for these a
// type of the same layout is made.
type types struct {
	data *dwarf.Data
	// origin is the anchor's descriptor, and originOffset where DWARF says it is.
	origin       unsafe.Pointer
	originOffset uint64
	known        map[dwarf.Offset]reflect.Type
}

// twoWords is how an interface value is laid out.
type twoWords struct{ typ, data unsafe.Pointer }

func newTypes(data *dwarf.Data, anchorType dwarf.Offset) *types {
	var boxed any = anchor
	ts := &types{data: data, origin: (*twoWords)(unsafe.Pointer(&boxed)).typ, known: map[dwarf.Offset]reflect.Type{}}
	if e, _ := ts.definition(anchorType); e != nil {
		ts.originOffset, _ = e.Val(attrRuntimeType).(uint64)
	}
	return ts
}

// definition follows typedefs, and returns a reader that is at the children.
func (ts *types) definition(offset dwarf.Offset) (*dwarf.Entry, *dwarf.Reader) {
	for r := ts.data.Reader(); ; {
		r.Seek(offset)
		e, err := r.Next()
		if err != nil || e == nil || e.Tag != dwarf.TagTypedef || e.Val(attrKind) != nil {
			return e, r
		}
		offset, _ = e.Val(dwarf.AttrType).(dwarf.Offset)
	}
}

// at returns the type at an offset, or nil if it cannot be had. While a type is
// being made, it is one that cannot.
func (ts *types) at(offset dwarf.Offset) (t reflect.Type) {
	if t, seen := ts.known[offset]; seen {
		return t
	}
	ts.known[offset] = nil
	defer func() {
		if recover() != nil { // reflect refuses some types, and any made of a nil one.
			t = nil
		}
		ts.known[offset] = t
	}()
	e, children := ts.definition(offset)
	if descriptor, _ := e.Val(attrRuntimeType).(uint64); descriptor != 0 && ts.originOffset != 0 {
		var boxed any
		(*twoWords)(unsafe.Pointer(&boxed)).typ = relocate(ts.origin, uintptr(descriptor-ts.originOffset))
		t = reflect.TypeOf(boxed)
	} else {
		t = ts.make(e, children)
	}
	if size, ok := e.Val(dwarf.AttrByteSize).(int64); ok && uintptr(size) != t.Size() {
		return nil
	}
	return t
}

// special has the types that state gives a meaning of their own.
var special = []reflect.Type{
	reflect.TypeFor[time.Time](), reflect.TypeFor[time.Duration](), reflect.TypeFor[atomic.Bool](), reflect.TypeFor[atomic.Value](),
	reflect.TypeFor[atomic.Int32](), reflect.TypeFor[atomic.Int64](), reflect.TypeFor[atomic.Uint32](), reflect.TypeFor[atomic.Uint64](),
}

// plain has a value of each kind that has no parts to describe.
var plain = []any{
	false, 0, int8(0), int16(0), int32(0), int64(0), uint(0), uint8(0), uint16(0), uint32(0), uint64(0), uintptr(0),
	float32(0), 0.0, complex64(0), 0i, "", func() {}, (chan struct{})(nil), unsafe.Pointer(nil),
}

func (ts *types) make(e *dwarf.Entry, children *dwarf.Reader) reflect.Type {
	name, _ := e.Val(dwarf.AttrName).(string)
	for _, t := range special {
		if t.PkgPath()+"."+t.Name() == name {
			return t
		}
	}
	part := func(e *dwarf.Entry, attr dwarf.Attr) reflect.Type {
		offset, _ := e.Val(attr).(dwarf.Offset)
		return ts.at(offset)
	}
	number, _ := e.Val(attrKind).(int64)
	switch kind := reflect.Kind(number); {
	case e.Tag == dwarf.TagPointerType:
		// Where a type points to itself, the pointer is not followed.
		if e.Val(dwarf.AttrType) != nil && part(e, dwarf.AttrType) != nil {
			return reflect.PointerTo(part(e, dwarf.AttrType))
		}
		return reflect.TypeFor[unsafe.Pointer]()
	case kind == reflect.Slice:
		return reflect.SliceOf(part(e, attrElem))
	case kind == reflect.Map:
		return reflect.MapOf(part(e, attrKey), part(e, attrElem))
	case kind == reflect.Array:
		bounds, _ := children.Next()
		length, _ := bounds.Val(dwarf.AttrCount).(int64)
		return reflect.ArrayOf(int(length), part(e, dwarf.AttrType))
	case kind == reflect.Interface:
		// An interface with methods is read in the same way whichever they are.
		offset, _ := e.Val(dwarf.AttrType).(dwarf.Offset)
		if layout, _ := ts.definition(offset); layout.Val(dwarf.AttrName) == "runtime.eface" {
			return reflect.TypeFor[any]()
		}
		return reflect.TypeFor[interface{ unknown() }]()
	case kind == reflect.Struct:
		return ts.makeStruct(name, e, children)
	default:
		for _, value := range plain {
			if t := reflect.TypeOf(value); t.Kind() == kind {
				return t
			}
		}
		panic("unknown kind")
	}
}

func (ts *types) makeStruct(name string, e *dwarf.Entry, children *dwarf.Reader) reflect.Type {
	var fields []reflect.StructField
	var offsets []int64
	for e.Children {
		member, _ := children.Next()
		if member.Tag != dwarf.TagMember {
			break
		}
		typ, _ := member.Val(dwarf.AttrType).(dwarf.Offset)
		offset, _ := member.Val(dwarf.AttrDataMemberLoc).(int64)
		f := reflect.StructField{Type: ts.at(typ), Tag: reflect.StructTag(fmt.Sprintf("%s:%q", state.StandInTag, name))}
		f.Name, _ = member.Val(dwarf.AttrName).(string)
		if first, _ := utf8.DecodeRuneInString(f.Name); !unicode.IsUpper(first) {
			f.PkgPath = "main"
		}
		fields, offsets = append(fields, f), append(offsets, offset)
	}
	t := reflect.StructOf(fields)
	for i, offset := range offsets {
		if t.Field(i).Offset != uintptr(offset) {
			panic("another layout")
		}
	}
	return t
}
