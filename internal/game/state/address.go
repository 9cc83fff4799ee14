package state

import (
	"math"
	"reflect"
	"runtime/metrics"
	"slices"
	"strings"
	"unsafe"
)

// addressKind is the kind of unread value for an integer that holds an address.
const addressKind = "address"

// arenaSize is the step by which the runtime reserves addresses for the heap.
const arenaSize = 64 << 20

// heapAnchor is an object on the heap, by which the rest of the heap is found.
var heapAnchor = reflect.New(reflect.TypeFor[int]()).UnsafePointer()

// heapRange has the addresses that this process's objects can have. They differ from run to run,
// so an integer among them, such as a cache's key, is not compared. The zero value has none.
type heapRange struct{ low, high uint64 }

// currentHeap returns the range around an object. The heap grows in one piece, so no other object
// is further from that one than the heap is large.
func currentHeap() heapRange {
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(sample)
	return heapAround(heapAnchor, sample[0].Value.Uint64()+arenaSize)
}

func heapAround(object unsafe.Pointer, reach uint64) heapRange {
	address := uint64(uintptr(object))
	if address < math.MaxUint32+reach {
		// Addresses this low cannot be told from a game's numbers.
		return heapRange{}
	}
	return heapRange{low: address - reach, high: address + reach}
}

// has reports whether v is an integer in the range.
func (h heapRange) has(v reflect.Value) bool {
	var n uint64
	switch {
	case v.CanUint():
		n = v.Uint()
	case v.CanInt():
		n = uint64(v.Int())
	}
	return h.hasInteger(n)
}

func (h heapRange) hasInteger(n uint64) bool { return h.low < n && n < h.high }

// isIn reports whether a map's key is an address, or has one among its elements or fields.
func (h heapRange) isIn(key reflect.Value) bool {
	switch key.Kind() {
	case reflect.Interface:
		return h.isIn(key.Elem())
	case reflect.Array:
		for i := range key.Len() {
			if h.isIn(key.Index(i)) {
				return true
			}
		}
	case reflect.Struct:
		for i := range key.NumField() {
			if h.isIn(key.Field(i)) {
				return true
			}
		}
	default:
	}
	return h.has(key)
}

// entries is sortedEntries, in an order that does not depend on the addresses in the map's keys.
// byAddress reports whether there are any.
func (h heapRange) entries(m reflect.Value) (entries []entry, byAddress bool) {
	entries = sortedEntries(m)
	if !slices.ContainsFunc(entries, func(e entry) bool { return h.isIn(e.key) }) {
		return entries, false
	}
	for i, e := range entries {
		entries[i].name = e.sortText(h)
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	return entries, true
}
