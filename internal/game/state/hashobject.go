package state

import (
	"cmp"
	"math/bits"
	"slices"
	"unsafe"
)

// object is a value that may be shared: a struct or an array that a pointer leads to, the elements
// of a slice, or a map. The first three fields are its identity.
type object struct {
	at   unsafe.Pointer
	plan *plan
	// length is a slice's. It is 1 for the others.
	length int
	// label is hasher.label for its contents.
	label sum
}

// elements returns the plan of the values that lie at o's address, or nil for a map.
func (o *object) elements() *plan {
	switch o.plan.form {
	case mapForm:
		return nil
	case sliceForm:
		return o.plan.elem
	default:
		return o.plan
	}
}

// minSlots is the size of the smallest objectTable.
const minSlots = 256

// objectTable numbers objects in the order in which they are met.
//
// A search of a large hash table misses the processor's cache. But a game's objects are mostly those of
// the last walk, in the same order, so the table keeps its records and first tries the one that came next.
type objectTable struct {
	// list has this walk's objects, by number.
	list []object
	// records has the objects of this walk and of earlier ones, in the order in which they were first met.
	records []objectRecord
	// slots is a hash table, at most half full. A slot has a record's index plus 1, or else 0.
	slots []uint32
	// calls has the index of the record for each call of add in this walk, and lastCalls for each in the last.
	calls, lastCalls []uint32
	// expected is the place in lastCalls that this walk seems to have reached.
	expected int
	// walk counts the resets.
	walk uint32
}

// objectRecord has an object's identity, and does not keep it from being freed.
type objectRecord struct {
	address uintptr
	plan    *plan
	length  int
	// number is good only for the walk that last met the object.
	walk, number uint32
	// call is the place in that walk's calls where it first did.
	call uint32
}

func (r *objectRecord) is(o *object) bool {
	return r.address == uintptr(o.at) && r.plan == o.plan && r.length == o.length
}

// firstSlot returns the index at which the search for an object starts.
func (t *objectTable) firstSlot(address uintptr, length int) int {
	// Slices of one array often start at one address.
	key := uint64(address) + uint64(length)<<40
	return int(key * multiplier >> bits.LeadingZeros64(uint64(len(t.slots)-1)))
}

// slotFor returns the slot that has o's record, or else the free one where it would go.
func (t *objectTable) slotFor(o *object) *uint32 {
	i := t.firstSlot(uintptr(o.at), o.length)
	for t.slots[i] != 0 && !t.records[t.slots[i]-1].is(o) {
		i = (i + 1) & (len(t.slots) - 1)
	}
	return &t.slots[i]
}

// find returns o's number, if this walk has met it.
func (t *objectTable) find(o object) (number int, found bool) {
	if len(t.list) == 0 {
		return 0, false
	}
	slot := *t.slotFor(&o)
	if slot == 0 {
		return 0, false
	}
	record := &t.records[slot-1]
	return int(record.number), record.walk == t.walk
}

// add returns o's number, which is the next one if this walk has not met it.
func (t *objectTable) add(o object) int {
	var index uint32
	if t.expected < len(t.lastCalls) && t.records[t.lastCalls[t.expected]].is(&o) {
		index = t.lastCalls[t.expected]
	} else {
		index = t.recordFor(&o)
	}
	t.expected++
	record := &t.records[index]
	if record.walk != t.walk {
		t.expected = int(record.call) + 1
		record.walk = t.walk
		record.number = uint32(len(t.list))
		record.call = uint32(len(t.calls))
		t.list = append(t.list, o)
	}
	t.calls = append(t.calls, index)
	return int(record.number)
}

// recordFor returns the index of o's record, which it makes if there is none.
func (t *objectTable) recordFor(o *object) uint32 {
	if 2*len(t.records) >= len(t.slots) {
		t.grow()
	}
	slot := t.slotFor(o)
	if *slot == 0 {
		t.records = append(t.records, objectRecord{
			address: uintptr(o.at),
			plan:    o.plan,
			length:  o.length,
			walk:    t.walk - 1,
			call:    uint32(t.expected),
		})
		*slot = uint32(len(t.records))
	}
	return *slot - 1
}

func (t *objectTable) grow() {
	t.slots = make([]uint32, max(minSlots, 2*len(t.slots)))
	for index, record := range t.records {
		i := t.firstSlot(record.address, record.length)
		for t.slots[i] != 0 {
			i = (i + 1) & (len(t.slots) - 1)
		}
		t.slots[i] = uint32(index + 1)
	}
}

// reset ends a walk. It drops the records once most are of objects that are gone.
func (t *objectTable) reset() {
	t.walk++
	t.calls, t.lastCalls = t.lastCalls[:0], t.calls
	if len(t.records) > 2*len(t.list)+minSlots || t.walk == 0 {
		t.records = t.records[:0]
		t.lastCalls = t.lastCalls[:0]
		clear(t.slots)
	}
	clear(t.list)
	t.list = t.list[:0]
	t.expected = 0
}

// overlapFinder finds the objects that lie within others, such as the element of a slice that a pointer
// leads to. Structs in slices and in fields are hashed in bulk and get no numbers, so without it
// a pointer to one element would hash like a pointer to another that is equal.
type overlapFinder struct {
	spans []span
}

// span is the memory of an object that consists of structs or arrays.
type span struct {
	start, end uintptr
	number     int
}

// hash returns a hash of which objects start within which, and where.
func (f *overlapFinder) hash(objects []object) uint64 {
	f.spans = f.spans[:0]
	for i := range objects {
		o := &objects[i]
		if elem := o.elements(); elem != nil && elem.form == structForm && elem.size > 0 {
			start := uintptr(o.at)
			f.spans = append(f.spans, span{start: start, end: start + uintptr(o.length)*elem.size, number: i})
		}
	}
	slices.SortFunc(f.spans, func(a, b span) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Compare(a.number, b.number)
	})
	// Separate allocations are in another order in each process, so their hashes are added up.
	var total uint64
	var outer span
	for _, s := range f.spans {
		if s.start < outer.end {
			total += uint64(emptySum.with(uint64(s.number)).with(uint64(outer.number)).with(uint64(s.start - outer.start)))
		}
		if s.end > outer.end {
			outer = s
		}
	}
	return total
}
