package state

import (
	"path/filepath"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// origin says whose code declares a type.
type origin int

const (
	// fromPlatform is for a type without a name, and for those of the standard library and the
	// engine. Its values belong to whoever holds them.
	fromPlatform origin = iota
	fromGame
	fromLibrary
)

// modules has the modules that the running program was built from.
var modules = sync.OnceValue(func() []*debug.Module {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil
	}
	return append([]*debug.Module{&info.Main}, info.Deps...)
})

// origins maps a reflect.Type to its origin.
var origins sync.Map

// originOf returns the origin of a type. Any goroutine may call it.
func originOf(t reflect.Type) origin {
	cached, _ := origins.Load(t)
	if found, ok := cached.(origin); ok {
		return found
	}
	found := packageOrigin(packageOf(t), modules())
	origins.Store(t, found)
	return found
}

// packageOrigin takes a package for the game's unless it is known not to be, as the game's values
// are compared the most strictly. The first of modules is the game's own.
func packageOrigin(pkg string, modules []*debug.Module) origin {
	isOurs := protocol.Within(pkg, protocol.Module)
	if pkg == "" || !isOurs && !protocol.IsGameCode(pkg) {
		return fromPlatform
	}
	// One module's path may lie under another's.
	var nearest *debug.Module
	for _, module := range modules {
		holds := protocol.Within(pkg, module.Path)
		if holds && (nearest == nil || len(module.Path) > len(nearest.Path)) {
			nearest = module
		}
	}
	if nearest == nil || nearest == modules[0] || isLocal(nearest) {
		return fromGame
	}
	return fromLibrary
}

// isLocal reports whether a module comes from a folder that the game's author edits. A vendored
// module and a library with hooks are replaced by folders too, but only for the build.
func isLocal(module *debug.Module) bool {
	if slices.Contains(protocol.HookedModules, module.Path) {
		return false
	}
	if module.Replace != nil {
		module = module.Replace
	}
	hasVersion := module.Version != "" && module.Version != "(devel)"
	return !hasVersion && !strings.Contains(filepath.ToSlash(module.Path), "/vendor/")
}

// isGeneric reports whether t has type arguments.
func isGeneric(t reflect.Type) bool { return strings.Contains(t.Name()+standsInFor(t), "[") }

// leadsToInternals reports whether the field of t at index is a library's unexported reference.
// A plain value, such as a body's position, is not one. Nor is a field of a generic container,
// which holds what its user put there.
func leadsToInternals(t reflect.Type, index []int) bool {
	last := len(index) - 1
	if last > 0 {
		t = t.FieldByIndex(index[:last]).Type
	}
	field := t.Field(index[last])
	if field.IsExported() || originOf(t) != fromLibrary || isGeneric(t) {
		return false
	}
	if isFontPackage(packageOf(t)) {
		return true
	}
	// An inner struct's fields are judged one by one.
	return field.Type.Kind() != reflect.Struct && !isPlain(field.Type)
}

// isFontPackage reports whether a package's faces keep the last glyph that they loaded in plain
// fields. Which one that is depends on the engine's glyph cache, and so on which ticks were drawn.
func isFontPackage(pkg string) bool {
	return protocol.Within(pkg, "golang.org/x/image/font") || protocol.Within(pkg, "github.com/golang/freetype")
}

// isPlain reports whether a type is made of numbers, booleans and strings alone, or is a slice of such.
func isPlain(t reflect.Type) bool {
	if t.Kind() == reflect.Slice {
		return isFlat(t.Elem())
	}
	return isFlat(t)
}

func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isFlat(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Func:
		return false
	default:
		return !isReference(t.Kind())
	}
}

// slot is a field, an element or a map's value, with what it takes to tell whose it is.
type slot struct {
	value reflect.Value
	// internal is that of a member.
	internal bool
	// inPair is true for a pair's key or value, whose interface is not the map's own.
	inPair bool
}

// slot returns m's slot in the struct v.
func (m member) slot(v reflect.Value) slot {
	return slot{value: m.of(v), internal: m.internal, inPair: v.Type() == pairType}
}

// isInternal reports whether the slot is among a library's internals, given whether its parent is.
func (s slot) isInternal(parentIs bool) bool { return (parentIs || s.internal) && !s.isGamesOwn() }

// isGamesOwn reports whether a value that a library keeps is the game's all the same. It is if
// the game declares its type, or if the library keeps it without knowing its type, as an entity
// library keeps a component.
func (s slot) isGamesOwn() bool {
	inner := unwrap(s.value)
	if !inner.IsValid() || inner.Type() == pairType {
		return false
	}
	return ownershipOf(inner.Type()).isGames(isUntyped(s.value.Type()) && !s.inPair)
}

// ownership says whether the values of a type are the game's when a library keeps them.
type ownership uint8

const (
	neverGames ownership = iota
	// gamesIfUntyped is for a value that is the game's if the library does not know its type.
	gamesIfUntyped
	alwaysGames
)

func ownershipOf(t reflect.Type) ownership {
	switch originOf(t) {
	case fromGame:
		return alwaysGames
	case fromLibrary:
		// Only the library itself can have made a value of a type that it does not export.
		if first, _ := utf8.DecodeRuneInString(t.Name()); !unicode.IsUpper(first) {
			return neverGames
		}
	case fromPlatform:
	}
	return gamesIfUntyped
}

func (o ownership) isGames(inUntypedSlot bool) bool {
	return o == alwaysGames || o == gamesIfUntyped && inUntypedSlot
}

// isUntyped reports whether a variable of this type can hold a value of any type.
func isUntyped(t reflect.Type) bool {
	isAny := t.Kind() == reflect.Interface && t.NumMethod() == 0
	return isAny || t.Kind() == reflect.UnsafePointer || t == reflectValueType
}
