package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// An overview, such as a tree or a search's preview, folds what would bury the game's own values.
// A path still leads into it.
const (
	// maxOpenBytes is the length of the longest list of bytes that is not a blob.
	maxOpenBytes = 64
	// maxOpenString is how many bytes of a string are shown.
	maxOpenString = 120
	// maxOpenPairs is the size of the largest map without named keys that is opened. To show the first
	// of its entries, all of them must be rendered and sorted.
	maxOpenPairs = 10_000
)

// bulkyPackages has the parts of the standard library whose structs hold files, buffers or tables.
var bulkyPackages = []string{"archive", "bufio", "compress", "embed", "math/rand", "regexp", "text"}

func isBulkyType(t reflect.Type) bool {
	pkg := packageOf(t) + "/"
	return slices.ContainsFunc(bulkyPackages, func(bulky string) bool { return strings.HasPrefix(pkg, bulky+"/") })
}

// hasInternals reports whether a struct of these members has a library's internals in it.
func hasInternals(t reflect.Type, members []member) bool {
	return slices.ContainsFunc(members, func(m member) bool {
		inner := t.FieldByIndex(m.index).Type
		return m.internal || inner.Kind() == reflect.Struct && shapeOf(inner).hasInternals
	})
}

// markFolded marks the members that an overview leaves out: all of a bulky struct's, and the
// unexported ones of a library's struct that has internals.
func (s *shape) markFolded(t reflect.Type) {
	s.hasInternals = hasInternals(t, s.members)
	isBulky := isBulkyType(t)
	isMachinery := s.hasInternals && originOf(t) == fromLibrary && !isGeneric(t)
	for i, m := range s.members {
		s.members[i].folded = isBulky || m.internal || isMachinery && !t.FieldByIndex(m.index).IsExported()
	}
}

func isBlob(v reflect.Value) bool {
	return isList(v) && v.Len() > maxOpenBytes && v.Type().Elem() == reflect.TypeFor[byte]()
}

// fold writes a composite value as an overview has it, and reports whether that differs from the usual way.
// The value that was asked for, at depth 0, is never folded.
func (w *writer) fold(v reflect.Value, depth int) bool {
	switch {
	case !w.limits.Overview || depth == 0:
		return false
	case isBlob(v) || v.Kind() == reflect.Map && !hasNamedKeys(v) && v.Len() > maxOpenPairs:
		w.folded(fmt.Sprintf("%s of %d", typeName(v.Type()), v.Len()))
		return true
	case v.Kind() == reflect.Struct:
		return w.foldStruct(v, depth)
	}
	return false
}

func (w *writer) foldStruct(v reflect.Value, depth int) bool {
	members := shapeOf(v.Type()).members
	isFolded := func(m member) bool { return m.folded }
	// A library's plain value, such as a vector, is as good as one of the game's.
	isLibrarys := originOf(v.Type()) == fromLibrary && !isGeneric(v.Type()) && !isFlat(v.Type())
	if !isLibrarys && !slices.ContainsFunc(members, isFolded) {
		return false
	}
	shown := slices.DeleteFunc(slices.Clone(members), isFolded)
	isTooDeep := depth >= w.limits.maxDepth() || w.exhausted()
	if len(shown) == 0 || isTooDeep || isLibrarys && w.inLibrary {
		w.folded(typeName(v.Type()))
		return true
	}
	outer := w.inLibrary
	w.inLibrary = outer || isLibrarys
	v = addressable(v)
	w.object(len(members), len(shown), depth, func(i int) (string, reflect.Value) {
		return shown[i].name, shown[i].of(v)
	})
	w.inLibrary = outer
	return true
}

func (w *writer) folded(what string) {
	w.cut = true
	w.marker("$folded", what)
}
