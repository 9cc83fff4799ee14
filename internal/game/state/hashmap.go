package state

import (
	"cmp"
	"reflect"
	"slices"
	"unsafe"
)

// A preview reads this much of what a value leads to.
const (
	previewDepth   = 4
	previewObjects = 32
	previewItems   = 16
)

// entryBuffer has room for the entries of the maps of one type. One map is hashed at a time.
type entryBuffer struct {
	// current is a variable of the map's type, and variable its address. It is nil once released.
	current      reflect.Value
	variable     *unsafe.Pointer
	keys, values entryColumn
}

// entryColumn is a slice, with the address of its first element.
type entryColumn struct {
	list reflect.Value
	at   unsafe.Pointer
}

func newEntryBuffer(t reflect.Type) *entryBuffer {
	variable := reflect.New(t)
	return &entryBuffer{
		current:  variable.Elem(),
		variable: (*unsafe.Pointer)(variable.UnsafePointer()),
		keys:     entryColumn{list: reflect.Zero(reflect.SliceOf(t.Key()))},
		values:   entryColumn{list: reflect.Zero(reflect.SliceOf(t.Elem()))},
	}
}

func (c *entryColumn) resize(length int) {
	c.list = reflect.MakeSlice(c.list.Type(), length, length)
	c.at = c.list.UnsafePointer()
}

// mapReader copies a map's entries to a buffer, without allocating.
type mapReader struct {
	buffer *entryBuffer
	count  int
	iter   reflect.MapIter
	// used has the buffers that are yet to be released.
	used []*entryBuffer
	// copyFunc is the method copyEntries.
	copyFunc func()
	// order is for the map that has been copied.
	order []rankedEntry
}

// rankedEntry is an entry in a buffer, with the previews by which it is put in order.
type rankedEntry struct {
	// onGameSide is compared first, so that a library's internals decide only between equal values of the game's.
	onGameSide, onLibrarySide sum
	index                     int
}

// preview is the state of hashing a little of a value, without giving numbers to the objects on the way.
type preview struct {
	isOn           bool
	depth, objects int
}

// read copies a map to p's buffer, and returns the number of its entries.
func (r *mapReader) read(p *plan, m unsafe.Pointer) int {
	if r.copyFunc == nil {
		r.copyFunc = r.copyEntries
	}
	if p.buffer == nil {
		p.buffer = newEntryBuffer(p.typ)
	}
	r.buffer = p.buffer
	if *r.buffer.variable == nil {
		r.used = append(r.used, r.buffer)
	}
	*r.buffer.variable = m
	usePinnedMap(r.buffer.current, m, r.copyFunc)
	return r.count
}

func (r *mapReader) copyEntries() {
	b := r.buffer
	size := b.current.Len()
	if size > b.keys.list.Len() {
		b.keys.resize(size + size/4)
		b.values.resize(size + size/4)
	}
	r.iter.Reset(b.current)
	for r.count = 0; r.count < size && r.iter.Next(); r.count++ {
		b.keys.list.Index(r.count).SetIterKey(&r.iter)
		b.values.list.Index(r.count).SetIterValue(&r.iter)
	}
}

// release lets go of the maps that have been read, and of their entries.
func (r *mapReader) release() {
	for _, b := range r.used {
		*b.variable = nil
		b.keys.list.Clear()
		b.values.list.Clear()
	}
	r.used = r.used[:0]
	r.iter.Reset(reflect.Value{})
}

// mapLength returns the length of any map, as len does not depend on a map's type.
func mapLength(m unsafe.Pointer) int { return len(*(*map[int]int)(unsafe.Pointer(&m))) }

// addMap hashes a reference to a map. An empty one is like nil.
func (h *hasher) addMap(p *plan, at unsafe.Pointer) {
	m := *(*unsafe.Pointer)(at)
	if mapLength(m) == 0 || h.masks != nil && h.masks.hideAll(p, m) {
		p.side.sum = p.side.sum.with(0)
		return
	}
	p.side.sum = p.side.sum.with(1)
	h.refer(p, m, 1)
}

// addEntries hashes a map's entries, whatever their order.
func (h *hasher) addEntries(p *plan, m unsafe.Pointer) {
	count := h.maps.read(p, m)
	keys := p.buffer.keys.at
	values := p.buffer.values.at
	p.side.sum = p.side.sum.with(uint64(count))
	if len(p.key.steps)+len(p.elem.steps) == 0 {
		h.addFlatEntries(p, keys, values, count)
	} else {
		h.addEntriesInOrder(p, keys, values, count)
	}
}

// addFlatEntries adds up the hashes of entries that have no references in them.
func (h *hasher) addFlatEntries(p *plan, keys, values unsafe.Pointer, count int) {
	h.coverFields(p.key)
	h.coverFields(p.elem)
	var total uint64
	for i := range count {
		key := h.withFlatParts(emptySum, p.key, p.key.nth(keys, i), 1)
		total += uint64(h.withFlatParts(key, p.elem, p.elem.nth(values, i), 1).with(0))
	}
	p.side.sum = p.side.sum.with(total)
}

// addEntriesInOrder is for entries that lead to objects, which must get the same numbers in every process.
func (h *hasher) addEntriesInOrder(p *plan, keys, values unsafe.Pointer, count int) {
	label := h.label
	for _, e := range h.orderEntries(p, keys, values, count) {
		key := p.key.nth(keys, e.index)
		if p.side == &h.library {
			h.label = h.withFlatParts(label, p.key, key, 1)
		} else {
			h.label = p.side.sum
		}
		h.addValues(p.key, key, 1)
		h.label = h.label.with(1)
		h.addValues(p.elem, p.elem.nth(values, e.index), 1)
	}
}

// orderEntries sorts entries by their keys, and by their values where the keys look alike, as pointers
// and addresses can.
func (h *hasher) orderEntries(p *plan, keys, values unsafe.Pointer, count int) []rankedEntry {
	order := h.maps.order[:0]
	for i := range count {
		order = append(order, rankedEntry{index: i})
	}
	h.maps.order = order
	h.sortEntries(order, p.key, keys)
	for rest := order; len(rest) > 1; {
		alike := 1
		for alike < len(rest) && compareRanks(rest[0], rest[alike]) == 0 {
			alike++
		}
		h.sortEntries(rest[:alike], p.elem, values)
		rest = rest[alike:]
	}
	return order
}

// sortEntries sorts entries by the previews of their keys or of their values, which lie in a list.
func (h *hasher) sortEntries(entries []rankedEntry, p *plan, list unsafe.Pointer) {
	if len(entries) < 2 {
		return
	}
	gameSum := h.game.sum
	librarySum := h.library.sum
	for i := range entries {
		e := &entries[i]
		h.preview = preview{isOn: true}
		h.game.sum = emptySum
		h.library.sum = emptySum
		h.label = emptySum
		h.addValues(p, p.nth(list, e.index), 1)
		e.onGameSide = h.game.sum
		e.onLibrarySide = h.library.sum
	}
	h.preview = preview{}
	h.game.sum = gameSum
	h.library.sum = librarySum
	slices.SortFunc(entries, compareRanks)
}

func compareRanks(a, b rankedEntry) int {
	if a.onGameSide != b.onGameSide {
		return cmp.Compare(a.onGameSide, b.onGameSide)
	}
	return cmp.Compare(a.onLibrarySide, b.onLibrarySide)
}

// previewObject hashes an object's number if it has one, and otherwise the start of it.
func (h *hasher) previewObject(o object) {
	side := o.plan.side
	if number, found := side.objects.find(o); found {
		side.sum = side.sum.with(uint64(number))
		return
	}
	if o.plan.form == mapForm || h.preview.depth == previewDepth || h.preview.objects == previewObjects {
		return
	}
	h.preview.objects++
	h.preview.depth++
	if h.masks != nil {
		o.at = h.masks.apply(o)
	}
	h.addList(o.elements(), o.at, min(o.length, previewItems))
	h.preview.depth--
}
