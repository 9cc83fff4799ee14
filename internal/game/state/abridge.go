package state

import (
	"fmt"
	"hash/crc32"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// abridger writes short forms of the values that Whole does not write out.
type abridger struct {
	// visited has every value of this side that has been written or is in a checksum.
	visited *visited
	// inLibrary is true among a library's internals, and other is the side that is not being written.
	inLibrary bool
	other     side
	// label is that of the place which is being written.
	label statetree.Label
	// withAddresses reads a uintptr as a number.
	withAddresses bool
	unread        unreadList
}

// abridge writes v's short form, and reports whether it has one.
func (a *abridger) abridge(w *writer, v reflect.Value) bool {
	if id, ok := identify(v); ok {
		if label, again := a.visit(id, v); again {
			w.marker(statetree.SameMarker, label.String())
			return true
		}
	}
	if v.Kind() == reflect.Uintptr && !a.withAddresses {
		w.noteIfUnread(v)
		w.marker("$opaque", "uintptr")
		return true
	}
	if data, ok := bulkBytes(v); ok {
		marker := statetree.ChecksumMarker
		if a.inLibrary {
			marker = statetree.BulkMarker
		}
		w.marker(marker, fmt.Sprintf("%08x of %d", crc32.ChecksumIEEE(data), v.Len()))
		return true
	}
	return false
}

// visit returns the label of the place where a value is written, and whether that was before.
// What a library reached first is written again if the game holds it too, as it then counts.
func (a *abridger) visit(id identity, v reflect.Value) (label statetree.Label, again bool) {
	if a.inLibrary {
		label, again = a.other.visited.labels[id]
	}
	if again {
		return label, true
	}
	a.visited.next = a.label
	return a.visited.visit(id, v)
}

// address writes the marker for an integer that holds an address.
func (w *writer) address() {
	if w.abridger != nil {
		w.abridger.unread.add(addressKind, w.at)
	}
	w.marker("$opaque", addressKind)
}

// noteIfUnread is called for each value that is not opened, and lists it for Whole.
func (w *writer) noteIfUnread(v reflect.Value) {
	if w.abridger == nil {
		return
	}
	if kind, unread := unreadKind(v); unread {
		w.abridger.unread.add(kind, w.at)
	}
}

// checksum returns the text of a marker that stands for count children of the value at w.at.
// fill adds them to the digest.
func (w *writer) checksum(count int, fill func(d *digest)) string {
	a := w.abridger
	a.visited.next = a.label.Child(statetree.ChecksumMarker)
	d := digest{
		visited:       a.visited,
		opened:        len(a.visited.held),
		withAddresses: a.withAddresses,
		heap:          w.heap,
		onUnread:      func(kind string) { a.unread.add(kind, w.at) },
	}
	fill(&d)
	return fmt.Sprintf("%s of %d", d.finish(), count)
}

// unopened writes a struct, a list or a map of size children that lies beyond a limit.
func (w *writer) unopened(v reflect.Value, size int) {
	if w.abridger == nil {
		w.more(size)
		return
	}
	w.marker(statetree.ChecksumMarker, w.checksum(size, func(d *digest) {
		d.text(v.Type().String())
		d.open(v)
	}))
}

// restOfList writes the marker for a list's elements from index first on.
func (w *writer) restOfList(first, size int, element func(i int) reflect.Value) {
	if w.abridger == nil {
		w.more(size - first)
		return
	}
	w.marker(statetree.RestMarker, w.checksum(size-first, func(d *digest) {
		for i := first; i < size; i++ {
			d.add(element(i))
		}
	}))
}

// restOfObject writes the member that stands for an object's members from index first on.
func (w *writer) restOfObject(first, size int, member func(i int) (string, reflect.Value)) {
	if w.abridger == nil {
		w.cut = true
		w.raw(`"$more":` + strconv.Itoa(size-first))
		return
	}
	w.key(statetree.RestMarker)
	w.quote(w.checksum(size-first, func(d *digest) {
		for i := first; i < size; i++ {
			name, v := member(i)
			d.text(name)
			d.add(v)
		}
	}))
}

// bulkBytes returns the memory of a long string, or of a long list of numbers or booleans.
// It is not a copy, and must only be read.
func bulkBytes(v reflect.Value) (data []byte, ok bool) {
	if v.Kind() == reflect.String && v.Len() > maxWholeItems {
		return unsafe.Slice(unsafe.StringData(v.String()), v.Len()), true
	}
	if isList(v) && isBulk(v.Type().Elem(), v.Len()) {
		first := addressable(v).Index(0)
		size := v.Len() * int(first.Type().Size())
		return unsafe.Slice((*byte)(first.Addr().UnsafePointer()), size), true
	}
	return nil, false
}

// isBulk reports whether a list is compared by its memory, and not element by element.
func isBulk(elem reflect.Type, length int) bool {
	return length > maxWholeItems && isNumberOrBool(elem.Kind())
}

// isNumberOrBool is false for a uintptr, as addresses differ from run to run.
func isNumberOrBool(kind reflect.Kind) bool {
	return kind >= reflect.Bool && kind <= reflect.Float64 && kind != reflect.Uintptr
}
