package state

import (
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// shape is what has been worked out about a struct type.
type shape struct {
	typ reflect.Type
	// opaque is true for a struct that must not be looked into.
	opaque bool
	// atomic is true for a type of sync/atomic, which reads as the value that it holds.
	atomic bool
	// library is set for the world of an entity library.
	library *library
	// hasInternals is true if a member, or one of an inner struct, is internal.
	hasInternals bool
	// members has the fields that JSON shows, in order.
	members []member
	// reachable has every field that a path may name, promoted ones included: first under
	// their Go names, and then under their JSON names.
	reachable []member
}

// member is a struct's field under one name.
type member struct {
	name string
	// index leads to the field through any embedded structs.
	index []int
	// isVariable is true for a field that points to the variable that it stands for.
	isVariable bool
	// compute is set, in place of index, for a field that the struct does not really have.
	compute func(v reflect.Value) reflect.Value
	// internal is true for a field that leads to a library's internals.
	internal bool
	// folded is true for a field that an overview leaves out.
	folded bool
}

// shapes maps a reflect.Type to its *shape.
var shapes sync.Map

// recentShapes is in front of shapes, which is slow for something that is asked of every value.
var recentShapes [1021]atomic.Pointer[shape]

// shapeOf returns the shape of a struct type. Any goroutine may call it.
func shapeOf(t reflect.Type) *shape {
	recent := &recentShapes[uintptr(typeAddress(t))%uintptr(len(recentShapes))]
	if s := recent.Load(); s != nil && s.typ == t {
		return s
	}
	cached, _ := shapes.Load(t)
	s, ok := cached.(*shape)
	if !ok {
		s = newShape(t)
		shapes.Store(t, s)
	}
	recent.Store(s)
	return s
}

func newShape(t reflect.Type) *shape {
	s := &shape{
		typ:       t,
		opaque:    isOpaqueType(t),
		library:   libraryOf(t),
		members:   membersOf(t),
		reachable: reachableFields(t),
	}
	for i, m := range s.members {
		s.members[i].internal = leadsToInternals(t, m.index)
	}
	s.markFolded(t)
	if t.PkgPath() == "sync/atomic" {
		_, s.atomic = reflect.PointerTo(t).MethodByName("Load")
	}
	if s.library != nil {
		entities := member{name: entityField, compute: s.library.table}
		s.members = slices.Insert(s.members, 0, entities)
		s.reachable = append(s.reachable, entities)
	}
	return s
}

// field returns the field that a path's segment names. An exact match wins over one that
// differs in case.
func (s *shape) field(name string) (member, bool) {
	for _, m := range s.reachable {
		if m.name == name {
			return m, true
		}
	}
	for _, m := range s.reachable {
		if strings.EqualFold(m.name, name) {
			return m, true
		}
	}
	return member{}, false
}

// of returns m's value in the struct v. A field that is promoted through a nil
// pointer reads as nil.
func (m member) of(v reflect.Value) reflect.Value {
	if m.compute != nil {
		return m.compute(v)
	}
	for _, i := range m.index {
		v = reflect.Indirect(v)
		if !v.IsValid() {
			return v
		}
		v = fieldOf(v, i)
	}
	if m.isVariable {
		return v.Elem()
	}
	return v
}

func memberNames(members []member) []string {
	var names []string
	for _, m := range members {
		names = append(names, m.name)
	}
	return names
}

func reachableFields(t reflect.Type) []member {
	var byGoName, byJSONName []member
	for _, f := range reflect.VisibleFields(t) {
		if f.Name == "_" || isPromotedFromOpaque(t, f.Index) {
			continue
		}
		byGoName = append(byGoName, member{name: f.Name, index: f.Index, isVariable: pointsToVariable(f)})
		if name := jsonName(f); name != f.Name {
			byJSONName = append(byJSONName, member{name: name, index: f.Index})
		}
	}
	return append(byGoName, byJSONName...)
}

// isPromotedFromOpaque reports whether the field of t at index lies in an opaque struct
// that t embeds.
func isPromotedFromOpaque(t reflect.Type, index []int) bool {
	for _, i := range index[:len(index)-1] {
		t = t.Field(i).Type
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if isOpaqueType(t) {
			return true
		}
	}
	return false
}

// membersOf lists a struct's fields. As in encoding/json, an embedded struct's
// fields join its parent's. One whose names would collide stays nested.
func membersOf(t reflect.Type) []member {
	direct, taken := directMembers(t)
	isTaken := func(m member) bool { return taken[m.name] }

	var members []member
	for _, m := range direct {
		f := t.Field(m.index[0])
		embedsStruct := f.Anonymous && f.Type.Kind() == reflect.Struct
		renamed := m.name != f.Name
		if !embedsStruct || renamed || isOpaqueType(f.Type) || libraryOf(f.Type) != nil {
			members = append(members, m)
			continue
		}
		promoted := membersOf(f.Type)
		if slices.ContainsFunc(promoted, isTaken) {
			members = append(members, m)
			continue
		}
		for _, inner := range promoted {
			taken[inner.name] = true
			inner.index = slices.Concat(m.index, inner.index)
			members = append(members, inner)
		}
	}
	return members
}

// directMembers lists the fields that a struct declares itself, and the names that they
// take up. A field goes by the name in its json tag, unless another field has that name.
func directMembers(t reflect.Type) (members []member, taken map[string]bool) {
	taken = map[string]bool{}
	for i := range t.NumField() {
		taken[t.Field(i).Name] = true
	}
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Name == "_" {
			continue
		}
		name := jsonName(f)
		if taken[name] {
			name = f.Name
		}
		taken[name] = true
		members = append(members, member{name: name, index: f.Index, isVariable: pointsToVariable(f)})
	}
	return members, taken
}

// jsonName returns the name in a field's json tag, or else the field's own. A field that
// is tagged "-" is still the game's state, so it is not left out.
func jsonName(f reflect.StructField) string {
	name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
	if name == "" || name == "-" {
		return f.Name
	}
	return name
}
