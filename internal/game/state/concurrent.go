package state

import (
	"errors"
	"reflect"
	"time"
	"unsafe"
)

// The game's goroutines may be running while its state is read, under locks that cannot be known
// here. The Go runtime ends a process that reads a map while that is being written, and the race
// detector one that reads anything. So a game's maps are used only through this file.

// reader is the part of the overlay's handle that makes such reads safe.
type reader interface {
	SetUnwatched(unwatched bool) (was bool)
	UseMap(m unsafe.Pointer, use func()) bool
}

// overlay is stockReader in a program that was built without the overlay.
var overlay = findReader()

func findReader() reader {
	if hook, patched := any(time.Sunday).(interface{ EbipilotControl() any }); patched {
		if found, ok := hook.EbipilotControl().(reader); ok {
			return found
		}
	}
	return stockReader{}
}

type stockReader struct{}

func (stockReader) SetUnwatched(bool) bool { return false }

func (stockReader) UseMap(_ unsafe.Pointer, use func()) bool {
	use()
	return true
}

var errMapInUse = errors.New("a goroutine never stops writing to a map in it")

// useMap calls use while nothing else can write to m. use must neither block nor panic. The caller
// must be under guard.
func useMap(m reflect.Value, use func(m reflect.Value)) {
	// The game could put another map in the variable that m stands for.
	pinned := reflect.ValueOf(m.Interface())
	if pinned.IsNil() {
		return
	}
	usePinnedMap(pinned, pinned.UnsafePointer(), func() { use(pinned) })
}

// usePinnedMap is useMap for a map that is not nil, and that the game cannot put another in place of.
func usePinnedMap(m reflect.Value, address unsafe.Pointer, use func()) {
	// A wild pointer is to fault here, where that can be recovered from.
	_ = m.Len()
	if !overlay.UseMap(address, use) {
		panic(errMapInUse)
	}
}

// mapEntries lists a map in no particular order, and without names.
func mapEntries(m reflect.Value) []entry {
	entries := make([]entry, 0, m.Len())
	useMap(m, func(m reflect.Value) {
		iter := m.MapRange()
		for iter.Next() {
			entries = append(entries, entry{key: iter.Key(), value: iter.Value()})
		}
	})
	return entries
}

// mapIndex returns the zero Value for a key that the map lacks.
func mapIndex(m, key reflect.Value) (value reflect.Value) {
	useMap(m, func(m reflect.Value) { value = m.MapIndex(key) })
	return value
}

// setMapIndex deletes the key if value is the zero Value. m must not be nil.
func setMapIndex(m, key, value reflect.Value) {
	useMap(m, func(m reflect.Value) { m.SetMapIndex(key, value) })
}
