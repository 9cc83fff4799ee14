package state

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// mask is a place that a scope leaves out. It goes with the value that holds the place, whichever path
// leads to that. The value is hashed as a copy in which the place is zero, so plans need not know of scopes.
type mask struct {
	// owner is the nearest value around the place that can be shared. If there is none, root is set.
	owner reflect.Value
	root  *root
	// key is that of the entry with the place, if owner is a map. isPair is true if that reads as a pair.
	key    reflect.Value
	isPair bool
	// segments leads to the place from the owner, or from its entry.
	segments []string
}

// child returns the mask for a child of m's place.
func (m mask) child(child namedSlot) mask {
	if child.key.IsValid() {
		m.key = child.key
		m.isPair = child.value.Type() == pairType
	} else {
		m.segments = append(slices.Clip(m.segments), child.name)
	}
	return m
}

// addressOf returns the address in the identity of a value that has one.
func addressOf(v reflect.Value) unsafe.Pointer {
	if v.Kind() == reflect.Slice || v.Kind() == reflect.Map {
		return v.UnsafePointer()
	}
	return v.Addr().UnsafePointer()
}

func (m mask) address() uintptr { return uintptr(addressOf(m.owner)) }

// masks is in the order of the owners' addresses.
type masks []mask

func (ms masks) sort() {
	slices.SortStableFunc(ms, func(a, b mask) int { return cmp.Compare(a.address(), b.address()) })
}

// within returns the masks whose owners start in some memory.
func (ms masks) within(at unsafe.Pointer, size uintptr) masks {
	start := uintptr(at)
	first, _ := slices.BinarySearchFunc(ms, start, func(m mask, start uintptr) int {
		return cmp.Compare(m.address(), start)
	})
	end := first
	for end < len(ms) && ms[end].address() < start+size {
		end++
	}
	return ms[first:end]
}

// apply returns the address of a copy of o without its ignored places, or o's own if it has none.
func (ms masks) apply(o object) unsafe.Pointer {
	elem := o.elements()
	if elem == nil {
		return ms.applyToMap(o.plan, o.at)
	}
	inside := ms.within(o.at, uintptr(o.length)*elem.size)
	if len(inside) == 0 {
		return o.at
	}
	listType := reflect.SliceOf(elem.typ)
	original := sliceWords{data: o.at, length: o.length, capacity: o.length}
	copied := reflect.MakeSlice(listType, o.length, o.length)
	reflect.Copy(copied, reflect.NewAt(listType, unsafe.Pointer(&original)).Elem())
	for _, m := range inside {
		offset := m.address() - uintptr(o.at)
		owner := m.owner.Type()
		switch {
		case owner == o.plan.typ && owner.Kind() == reflect.Slice && offset == 0 && m.owner.Len() == o.length:
			blankChild(copied, m.segments)
		case owner.Kind() != reflect.Slice && hasAt(elem.typ, offset%elem.size, owner):
			blankChild(reflect.NewAt(owner, unsafe.Add(copied.UnsafePointer(), offset)).Elem(), m.segments)
		}
	}
	return copied.UnsafePointer()
}

// hasAt reports whether a value of type t has one of type part at an offset, or is one.
func hasAt(t reflect.Type, offset uintptr, part reflect.Type) bool {
	switch {
	case t == part:
		return offset == 0
	case t.Kind() == reflect.Array && t.Size() > 0:
		return hasAt(t.Elem(), offset%t.Elem().Size(), part)
	case t.Kind() == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Offset <= offset && offset < f.Offset+f.Type.Size() {
				return hasAt(f.Type, offset-f.Offset, part)
			}
		}
	}
	return false
}

// hideAll reports whether nothing counts of a map that is not empty.
func (ms masks) hideAll(p *plan, m unsafe.Pointer) bool {
	return mapLength(ms.applyToMap(p, m)) == 0
}

// applyToMap drops an ignored entry, as it does not matter then whether the map has it.
func (ms masks) applyToMap(p *plan, at unsafe.Pointer) unsafe.Pointer {
	inside := ms.within(at, 1)
	if len(inside) == 0 || inside[0].owner.Type() != p.typ {
		return at
	}
	copied := reflect.MakeMap(p.typ)
	for _, e := range mapEntries(inside[0].owner) {
		copied.SetMapIndex(e.key, e.value)
	}
	for _, m := range inside {
		value := copied.MapIndex(m.key)
		switch {
		case !value.IsValid():
		case !m.isPair && len(m.segments) == 0:
			copied.SetMapIndex(m.key, reflect.Value{})
		case !m.isPair:
			copied.SetMapIndex(m.key, blanked(value, m.segments))
		case len(m.segments) == 0:
			copied.SetMapIndex(m.key, blanked(value, nil))
		case m.segments[0] == "value":
			copied.SetMapIndex(m.key, blanked(value, m.segments[1:]))
		}
	}
	return copied.UnsafePointer()
}

// blanked returns a copy of v in which the place that some segments lead to is zero. It copies whatever
// is on the way, and so never writes to the game's values.
func blanked(v reflect.Value, segments []string) reflect.Value {
	if len(segments) == 0 {
		return reflect.Zero(v.Type())
	}
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			return blanked(v.Elem(), segments)
		}
	case reflect.Pointer:
		if !v.IsNil() {
			pointer := reflect.New(v.Type().Elem())
			pointer.Elem().Set(blanked(v.Elem(), segments))
			return pointer.Convert(v.Type())
		}
	case reflect.Struct, reflect.Array:
		copied := newValue(v.Type())
		copied.Set(v)
		blankChild(copied, segments)
		// The result is no variable, as v was none.
		return reflect.ValueOf(copied.Interface())
	default:
	}
	return v
}

// blankChild zeroes a place in a struct or a list that is a copy.
func blankChild(copied reflect.Value, segments []string) {
	var child reflect.Value
	if isList(copied) {
		child, _ = listChild(copied, segments[0])
	} else if !isOpaque(copied) {
		child = storedField(copied, segments[0])
	}
	if child.IsValid() {
		child.Set(blanked(child, segments[1:]))
	}
}

// storedField returns the field in which a struct stores a member, or the zero Value if it stores none by that name.
func storedField(v reflect.Value, name string) reflect.Value {
	for _, m := range shapeOf(v.Type()).members {
		if m.name == name && m.compute == nil {
			m.isVariable = false
			return m.of(v)
		}
	}
	return reflect.Value{}
}
