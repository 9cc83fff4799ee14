package state

import (
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// maxIndirections bounds a chain of pointers and interfaces, which can loop.
const maxIndirections = 100

var timeType = reflect.TypeFor[time.Time]()

// guard turns a fault during a read, such as a wild pointer, into an error.
func guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("the value cannot be read: %v", r)
		}
	}()
	return read()
}

// unwrap follows pointers, interfaces and the boxes of sync/atomic to the
// value inside. It returns the zero Value for nil. varies reports whether an
// interface was on the way, so that another tick could find another type.
func unwrap(v reflect.Value) (_ reflect.Value, varies bool) {
	for range maxIndirections {
		switch {
		case v.Kind() == reflect.Pointer:
			v = v.Elem()
		case v.Kind() == reflect.Interface:
			v, varies = v.Elem(), true
		case v.Kind() == reflect.Struct && shapeOf(v.Type()).atomic:
			v = loadAtomic(v)
		default:
			return v, varies
		}
	}
	return v, varies
}

func loadAtomic(v reflect.Value) reflect.Value {
	return addressable(v).Addr().MethodByName("Load").Call(nil)[0]
}

// addressable returns v, or a copy of it that has an address.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// fieldOf returns a struct's field without the restrictions that reflect puts
// on unexported ones.
func fieldOf(v reflect.Value, i int) reflect.Value {
	f := addressable(v).Field(i)
	return reflect.NewAt(f.Type(), unsafe.Pointer(f.UnsafeAddr())).Elem()
}

// member is a struct's field as it appears in JSON.
type member struct {
	name  string // The json tag's name if it has one, else the field's.
	index []int  // Through embedded structs.
	// variable is set for a package's variable, to which the field points.
	variable bool
}

// shape is what has been worked out about a struct type.
type shape struct {
	opaque, atomic bool
	members        []member
	// reachable has every field that a path may name, promoted ones included,
	// under both its Go name and its JSON name.
	reachable []member
}

var shapes sync.Map // reflect.Type to *shape

func shapeOf(t reflect.Type) *shape {
	if cached, ok := shapes.Load(t); ok {
		if s, ok := cached.(*shape); ok {
			return s
		}
	}
	s := &shape{opaque: isOpaque(t), members: membersOf(t)}
	if t.PkgPath() == "sync/atomic" {
		_, s.atomic = reflect.PointerTo(t).MethodByName("Load")
	}
	fields := slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool {
		return f.Name == "_" || promotedFromOpaque(t, f.Index)
	})
	for _, f := range fields {
		s.reachable = append(s.reachable, member{name: f.Name, index: f.Index})
	}
	for _, f := range fields {
		if jsonName(f) != f.Name {
			s.reachable = append(s.reachable, member{name: jsonName(f), index: f.Index})
		}
	}
	if standsInFor(t) == packageStandIn {
		for i := range s.members {
			s.members[i].variable = true
		}
		s.reachable = s.members
	}
	shapes.Store(t, s)
	return s
}

// standsInFor returns the full name of the type that a struct made at run time
// has the layout of, or "".
func standsInFor(t reflect.Type) string {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return ""
	}
	return t.Field(0).Tag.Get(StandInTag)
}

// typeName returns a type's name as a game's author would write it.
func typeName(t reflect.Type) string {
	if name := standsInFor(t); name != "" {
		return name[strings.LastIndex(name, "/")+1:]
	}
	if t.Kind() == reflect.Slice {
		return "[]" + typeName(t.Elem())
	}
	return t.String()
}

func promotedFromOpaque(t reflect.Type, index []int) bool {
	for _, i := range index[:len(index)-1] {
		if t = t.Field(i).Type; t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if isOpaque(t) {
			return true
		}
	}
	return false
}

// membersOf lists a struct's fields. As in encoding/json, an embedded struct's
// fields join its parent's; one whose names would collide stays nested.
func membersOf(t reflect.Type) []member {
	var members []member
	taken := map[string]bool{}
	for i := range t.NumField() {
		taken[t.Field(i).Name] = true
	}
	for i := range t.NumField() {
		f := t.Field(i)
		if f.Name == "_" {
			continue
		}
		name := f.Name
		if !taken[jsonName(f)] {
			name = jsonName(f)
			taken[name] = true
		}
		members = append(members, member{name: name, index: f.Index})
	}
	var flat []member
	for _, m := range members {
		f := t.Field(m.index[0])
		if !f.Anonymous || f.Type.Kind() != reflect.Struct || m.name != f.Name || isOpaque(f.Type) {
			flat = append(flat, m)
			continue
		}
		inner := membersOf(f.Type)
		if slices.ContainsFunc(inner, func(n member) bool { return taken[n.name] }) {
			flat = append(flat, m)
			continue
		}
		for _, n := range inner {
			taken[n.name] = true
			flat = append(flat, member{name: n.name, index: slices.Concat(m.index, n.index)})
		}
	}
	return flat
}

func jsonName(f reflect.StructField) string {
	if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
		return name
	}
	return f.Name
}

// busyPackages hold machinery that other goroutines write at any time.
// Iterating over one of their maps could end the process.
var busyPackages = []string{"context", "crypto", "database", "internal", "log", "net", "os", "reflect", "runtime", "sync", "time"}

// isOpaque reports whether a struct is machinery, of the engine, the agent or the
// standard library, that must not be looked into. The engine's plain data,
// such as GeoM and Vertex, is not.
func isOpaque(t reflect.Type) bool {
	pkg := t.PkgPath()
	if name, _, _ := strings.Cut(standsInFor(t), "["); name != "" {
		pkg = name[:max(0, strings.LastIndex(name, "."))]
	}
	if top, _, _ := strings.Cut(pkg, "/"); slices.Contains(busyPackages, top) || isAgentPackage(pkg) {
		return true
	}
	inEngine := strings.HasPrefix(pkg, protocol.EngineModule) && !strings.HasPrefix(pkg, protocol.EngineModule+"/examples/")
	// A text field holds what the player has typed, and only the game loop writes it.
	inEngine = inEngine && (pkg != protocol.EngineModule+"/exp/textinput" || t.Name() != "Field")
	if !inEngine && !strings.HasPrefix(pkg, "github.com/ebitengine/oto") {
		return false
	}
	for i := range t.NumField() {
		switch f := t.Field(i); f.Type.Kind() {
		case reflect.Pointer, reflect.UnsafePointer, reflect.Interface, reflect.Map, reflect.Chan:
			if !f.IsExported() {
				return true
			}
		default:
		}
	}
	return false
}

// identity tells one pointed-to value from another. The type matters because a
// struct shares its address with its first field.
type identity struct {
	addr   uintptr
	typ    reflect.Type
	length int
}

// identify returns the identity of a value that could contain itself.
func identify(v reflect.Value) (identity, bool) {
	switch v.Kind() {
	case reflect.Map, reflect.Slice:
		return identity{v.Pointer(), v.Type(), v.Len()}, v.Len() > 0
	case reflect.Struct, reflect.Array:
		if v.CanAddr() && v.Type().Size() > 0 {
			return identity{addr: v.UnsafeAddr(), typ: v.Type()}, true
		}
	default:
	}
	return identity{}, false
}

// isAgentPackage reports whether a package's types are the agent's, which a game may
// hold through a custom command's context. This package's own types never reach a game.
func isAgentPackage(pkg string) bool {
	if pkg == reflect.TypeFor[Game]().PkgPath() {
		return false
	}
	return protocol.Within(pkg, protocol.GameSide) || pkg == protocol.Module+"/rpc/agent"
}
