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

// objectTable numbers objects in the order in which they are met. It is several times as fast as a map.
type objectTable struct {
	list []object
	// slots is a hash table, at most half full. A slot has an object's number plus 1, or else 0.
	slots []uint32
}

// slotFor returns the slot that has o, or else the free one where it would go.
func (t *objectTable) slotFor(o *object) *uint32 {
	last := uint64(len(t.slots) - 1)
	// Slices of one array often start at one address.
	key := uint64(uintptr(o.at)) + uint64(o.length)<<40
	for i := key * multiplier >> bits.LeadingZeros64(last); ; i = (i + 1) & last {
		slot := &t.slots[i]
		if *slot == 0 {
			return slot
		}
		if other := &t.list[*slot-1]; other.at == o.at && other.plan == o.plan && other.length == o.length {
			return slot
		}
	}
}

func (t *objectTable) find(o object) (number int, found bool) {
	if len(t.list) == 0 {
		return 0, false
	}
	slot := *t.slotFor(&o)
	return int(slot) - 1, slot != 0
}

// add returns o's number, which is the next one if o is new.
func (t *objectTable) add(o object) int {
	if 2*len(t.list) >= len(t.slots) {
		t.grow()
	}
	slot := t.slotFor(&o)
	if *slot == 0 {
		t.list = append(t.list, o)
		*slot = uint32(len(t.list))
	}
	return int(*slot) - 1
}

func (t *objectTable) grow() {
	t.slots = make([]uint32, max(minSlots, 2*len(t.slots)))
	for i := range t.list {
		*t.slotFor(&t.list[i]) = uint32(i + 1)
	}
}

func (t *objectTable) reset() {
	if len(t.list) == 0 {
		return
	}
	clear(t.list)
	clear(t.slots)
	t.list = t.list[:0]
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
