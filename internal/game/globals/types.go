package globals

import (
	"debug/dwarf"
	"reflect"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// The attributes that Go's linker adds to a type.
const (
	attrKind        = dwarf.Attr(0x2900)
	attrKey         = dwarf.Attr(0x2901)
	attrElem        = dwarf.Attr(0x2902)
	attrRuntimeType = dwarf.Attr(0x2904)
)

// typeTable turns DWARF types into reflect's. Most have a descriptor in the
// program. The linker drops those that only a variable uses, and for these a
// type of the same layout is made.
type typeTable struct {
	data *dwarf.Data
	// anchorDescriptor is the descriptor of the anchor's type, and anchorOffset is where
	// DWARF says that it is. Together they locate every other descriptor.
	anchorDescriptor unsafe.Pointer
	anchorOffset     uint64
	// known has what at has returned, or is working on, for each offset.
	known map[dwarf.Offset]reflect.Type
}

// emptyInterface is how a value of type any is laid out.
type emptyInterface struct{ descriptor, data unsafe.Pointer }

func layoutOf(boxed *any) *emptyInterface { return (*emptyInterface)(unsafe.Pointer(boxed)) }

func newTypeTable(data *dwarf.Data, typeOfAnchor dwarf.Offset) *typeTable {
	var boxed any = anchor
	table := &typeTable{
		data:             data,
		anchorDescriptor: layoutOf(&boxed).descriptor,
		known:            map[dwarf.Offset]reflect.Type{},
	}
	if entry, _ := table.definition(typeOfAnchor); entry != nil {
		table.anchorOffset, _ = entry.Val(attrRuntimeType).(uint64)
	}
	return table
}

// definition returns the entry that defines the type at an offset, or nil, and a reader
// that is at its children. It follows typedefs, but not one that has a kind: that is how
// an interface is defined.
func (table *typeTable) definition(offset dwarf.Offset) (*dwarf.Entry, *dwarf.Reader) {
	reader := table.data.Reader()
	for {
		reader.Seek(offset)
		entry, err := reader.Next()
		if err != nil || entry == nil {
			return nil, reader
		}
		if entry.Tag != dwarf.TagTypedef || entry.Val(attrKind) != nil {
			return entry, reader
		}
		offset = offsetIn(entry, dwarf.AttrType)
	}
}

// at returns the type at an offset, or nil if there is no way to get it. It is also nil
// while that type is being made, which ends the recursion of a type that refers to itself.
func (table *typeTable) at(offset dwarf.Offset) reflect.Type {
	if t, seen := table.known[offset]; seen {
		return t
	}
	table.known[offset] = nil
	t := table.convert(offset)
	table.known[offset] = t
	return t
}

// convert is at without the cache.
func (table *typeTable) convert(offset dwarf.Offset) (t reflect.Type) {
	// reflect panics to refuse some types, and any type that is made of a nil one.
	defer func() {
		if recover() != nil {
			t = nil
		}
	}()
	entry, children := table.definition(offset)
	if entry == nil {
		return nil
	}
	t = table.fromDescriptor(entry)
	if t == nil {
		t = table.rebuild(entry, children)
	}
	if t == nil {
		return nil
	}
	if size, ok := entry.Val(dwarf.AttrByteSize).(int64); ok && uintptr(size) != t.Size() {
		return nil
	}
	return t
}

// fromDescriptor returns the program's own type for an entry, or nil if the linker dropped it.
func (table *typeTable) fromDescriptor(entry *dwarf.Entry) reflect.Type {
	offset, _ := entry.Val(attrRuntimeType).(uint64)
	if offset == 0 || table.anchorOffset == 0 {
		return nil
	}
	var boxed any
	layoutOf(&boxed).descriptor = relocate(table.anchorDescriptor, uintptr(offset-table.anchorOffset))
	return reflect.TypeOf(boxed)
}

// specialTypes has the types that package state gives a meaning of their own, which a
// type of the same layout would lose.
var specialTypes = []reflect.Type{
	reflect.TypeFor[time.Time](),
	reflect.TypeFor[time.Duration](),
	reflect.TypeFor[atomic.Bool](),
	reflect.TypeFor[atomic.Value](),
	reflect.TypeFor[atomic.Int32](),
	reflect.TypeFor[atomic.Int64](),
	reflect.TypeFor[atomic.Uint32](),
	reflect.TypeFor[atomic.Uint64](),
}

// basicTypes has a type for each kind that has no parts to describe.
var basicTypes = map[reflect.Kind]reflect.Type{
	reflect.Bool:          reflect.TypeFor[bool](),
	reflect.Int:           reflect.TypeFor[int](),
	reflect.Int8:          reflect.TypeFor[int8](),
	reflect.Int16:         reflect.TypeFor[int16](),
	reflect.Int32:         reflect.TypeFor[int32](),
	reflect.Int64:         reflect.TypeFor[int64](),
	reflect.Uint:          reflect.TypeFor[uint](),
	reflect.Uint8:         reflect.TypeFor[uint8](),
	reflect.Uint16:        reflect.TypeFor[uint16](),
	reflect.Uint32:        reflect.TypeFor[uint32](),
	reflect.Uint64:        reflect.TypeFor[uint64](),
	reflect.Uintptr:       reflect.TypeFor[uintptr](),
	reflect.Float32:       reflect.TypeFor[float32](),
	reflect.Float64:       reflect.TypeFor[float64](),
	reflect.Complex64:     reflect.TypeFor[complex64](),
	reflect.Complex128:    reflect.TypeFor[complex128](),
	reflect.String:        reflect.TypeFor[string](),
	reflect.Func:          reflect.TypeFor[func()](),
	reflect.Chan:          reflect.TypeFor[chan struct{}](),
	reflect.UnsafePointer: reflect.TypeFor[unsafe.Pointer](),
}

// rebuild makes a type with the layout that an entry describes. If it cannot, it returns
// nil or panics.
func (table *typeTable) rebuild(entry *dwarf.Entry, children *dwarf.Reader) reflect.Type {
	name := nameOf(entry)
	for _, t := range specialTypes {
		if t.PkgPath()+"."+t.Name() == name {
			return t
		}
	}
	if entry.Tag == dwarf.TagPointerType {
		return table.rebuildPointer(entry)
	}
	kind, _ := entry.Val(attrKind).(int64)
	switch reflect.Kind(kind) {
	case reflect.Slice:
		return reflect.SliceOf(table.part(entry, attrElem))
	case reflect.Map:
		return reflect.MapOf(table.part(entry, attrKey), table.part(entry, attrElem))
	case reflect.Array:
		bounds, _ := children.Next()
		length, _ := bounds.Val(dwarf.AttrCount).(int64)
		return reflect.ArrayOf(int(length), table.part(entry, dwarf.AttrType))
	case reflect.Interface:
		return table.rebuildInterface(entry)
	case reflect.Struct:
		return table.rebuildStruct(entry, children)
	default:
		return basicTypes[reflect.Kind(kind)]
	}
}

// part returns the type that one of an entry's attributes refers to, or nil.
func (table *typeTable) part(entry *dwarf.Entry, attr dwarf.Attr) reflect.Type {
	return table.at(offsetIn(entry, attr))
}

// rebuildPointer gives an unsafe.Pointer, which paths do not follow, if there is no type
// to point to. That is so where a type points to itself.
func (table *typeTable) rebuildPointer(entry *dwarf.Entry) reflect.Type {
	if entry.Val(dwarf.AttrType) != nil {
		if target := table.part(entry, dwarf.AttrType); target != nil {
			return reflect.PointerTo(target)
		}
	}
	return reflect.TypeFor[unsafe.Pointer]()
}

func (table *typeTable) rebuildInterface(entry *dwarf.Entry) reflect.Type {
	layout, _ := table.definition(offsetIn(entry, dwarf.AttrType))
	if nameOf(layout) == "runtime.eface" {
		return reflect.TypeFor[any]()
	}
	// An interface with methods is read in the same way whichever they are.
	return reflect.TypeFor[interface{ unknown() }]()
}

// rebuildStruct makes a stand-in for a struct, or returns nil if reflect lays it out differently.
func (table *typeTable) rebuildStruct(entry *dwarf.Entry, children *dwarf.Reader) reflect.Type {
	members := membersOf(entry, children)
	fields := make([]reflect.StructField, len(members))
	for i, member := range members {
		fields[i] = state.StandInField(nameOf(entry), nameOf(member), table.part(member, dwarf.AttrType))
	}
	t := reflect.StructOf(fields)
	for i, member := range members {
		offset, _ := member.Val(dwarf.AttrDataMemberLoc).(int64)
		if t.Field(i).Offset != uintptr(offset) {
			return nil
		}
	}
	return t
}

// membersOf reads the entries of a struct's fields.
func membersOf(entry *dwarf.Entry, children *dwarf.Reader) []*dwarf.Entry {
	if !entry.Children {
		return nil
	}
	var members []*dwarf.Entry
	for {
		member, _ := children.Next()
		if member.Tag != dwarf.TagMember {
			return members
		}
		members = append(members, member)
	}
}
