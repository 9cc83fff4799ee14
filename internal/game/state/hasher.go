package state

import (
	"reflect"
	"time"
	"unsafe"
)

// hasher walks a game's memory breadth first, and adds what it finds to the game's sum or the
// libraries'. It is kept from one hash to the next for its plans and its buffers.
type hasher struct {
	game, library hashSide

	plans     map[planKey]*plan
	functions map[uintptr]*function
	topics    map[string]*topic
	longTexts longTexts
	maps      mapReader
	overlaps  overlapFinder

	// The rest is for one hash. round counts the hashes.
	round    uint64
	heap     heapRange
	coverage uint64
	masks    masks
	// label stands for the path to the value that is being hashed. It goes in the game's sum with each
	// of the game's values that a library keeps, as the library's own values do not say there where it was.
	label sum
	// boxDepth is how many structs, each held by value in an interface, are around that value.
	boxDepth int
	preview  preview
}

// hashSide is what is kept apart for the game's values and for its libraries' internals.
type hashSide struct {
	sum     sum
	objects objectTable
	// opened is how many of the objects have been opened or put off.
	opened int
	// putOff has the numbers of the maps that wait for the other objects.
	putOff []int
	other  *hashSide
}

// topic is something that statetree.Hash.Coverage depends on, such as a kind of unread value.
type topic struct {
	hash uint64
	// round is that of the last hash which met it.
	round uint64
}

func newHasher() *hasher {
	h := &hasher{
		plans:     map[planKey]*plan{},
		functions: map[uintptr]*function{},
		topics:    map[string]*topic{},
	}
	h.game.other = &h.library
	h.library.other = &h.game
	return h
}

func (h *hasher) start() {
	h.round++
	h.heap = currentHeap()
	h.coverage = 0
	h.game.sum = emptySum
	h.library.sum = emptySum
}

// finish lets go of the game's values, so that hashing does not keep them from being freed.
func (h *hasher) finish() {
	h.masks = nil
	h.maps.release()
	h.longTexts.sweep()
}

// endWalks ends the walks that have shared their objects.
func (h *hasher) endWalks() {
	h.game.sum = h.game.sum.with(h.overlaps.hash(h.game.objects.list))
	h.library.sum = h.library.sum.with(h.overlaps.hash(h.library.objects.list))
	h.forgetObjects()
}

func (h *hasher) forgetObjects() {
	for _, side := range []*hashSide{&h.game, &h.library} {
		side.objects.reset()
		side.opened = 0
		side.putOff = side.putOff[:0]
	}
	h.boxDepth = 0
	h.preview = preview{}
}

func (h *hasher) topicOf(text string) *topic {
	t, ok := h.topics[text]
	if !ok {
		t = &topic{hash: uint64(emptySum.withText(text))}
		h.topics[text] = t
	}
	return t
}

// cover adds a topic to the coverage, unless it is there.
func (h *hasher) cover(t *topic) {
	if t.round != h.round {
		t.round = h.round
		h.coverage += t.hash
	}
}

// coverFields covers the kinds of a plan's unread fields.
func (h *hasher) coverFields(p *plan) {
	for _, kind := range p.unread {
		h.cover(kind)
	}
}

// openAll opens objects until there are none left. The game's come first, so that their numbers
// do not depend on the libraries' internals.
func (h *hasher) openAll() {
	for h.openNext(&h.game) || h.openNext(&h.library) {
	}
}

// openNext opens one of a side's objects, and reports whether there was any.
func (h *hasher) openNext(side *hashSide) bool {
	switch {
	case side.opened < len(side.objects.list):
		o := side.objects.list[side.opened]
		// Keys that are references are easier to put in order once what they lead to has a number.
		if o.plan.form == mapForm && len(o.plan.key.steps) > 0 {
			side.putOff = append(side.putOff, side.opened)
		} else {
			h.open(o)
		}
		side.opened++
	case len(side.putOff) > 0:
		last := len(side.putOff) - 1
		o := side.objects.list[side.putOff[last]]
		side.putOff = side.putOff[:last]
		h.open(o)
	default:
		return false
	}
	return true
}

// open hashes an object's contents.
func (h *hasher) open(o object) {
	if h.masks != nil {
		o.at = h.masks.apply(o)
	}
	h.label = o.label
	switch o.plan.form {
	case mapForm:
		h.addEntries(o.plan, o.at)
	case sliceForm:
		h.addList(o.plan.elem, o.at, o.length)
	default:
		h.addValues(o.plan, o.at, 1)
	}
}

// refer hashes a reference to an object as the object's number. A new object is opened later.
func (h *hasher) refer(p *plan, at unsafe.Pointer, length int) {
	o := object{at: at, plan: p, length: length}
	side := p.side
	if side == &h.library {
		// What the game holds too has been hashed as the game's.
		if number, found := h.game.objects.find(object{at: at, plan: h.twinOf(p), length: length}); found {
			side.sum = side.sum.with(^uint64(number))
			return
		}
		o.label = h.label.with(0)
	} else {
		o.label = emptySum.with(uint64(len(side.objects.list)))
	}
	if h.preview.isOn {
		h.previewObject(o)
		return
	}
	side.sum = side.sum.with(uint64(side.objects.add(o)))
}

// addList hashes the elements of a slice or an array.
func (h *hasher) addList(elem *plan, at unsafe.Pointer, length int) {
	if elem.isBytes || isBulk(elem.typ, length) {
		elem.side.sum = elem.side.sum.withBytes(unsafe.Slice((*byte)(at), uintptr(length)*elem.size))
		return
	}
	label := h.label
	done := 0
	for count := elem.chunkLength; count > 0 && done+count <= length; done += count {
		h.addChunk(elem, elem.nth(at, done))
		h.label = h.label.with(1)
	}
	if done < length {
		h.addValues(elem, elem.nth(at, done), length-done)
	}
	h.label = label
}

// addChunk hashes a chunk of a list by itself, so that the result for one that is all zero can be used again.
func (h *hasher) addChunk(p *plan, at unsafe.Pointer) {
	side := p.side
	isZero := isZeroChunk(at, p.size)
	if isZero && p.zeroRound == h.round {
		side.sum = side.sum.with(uint64(p.zeroSum))
		return
	}
	before := side.sum
	otherBefore := side.other.sum
	side.sum = emptySum
	h.addValues(p, at, p.chunkLength)
	if isZero && side.other.sum == otherBefore {
		p.zeroRound = h.round
		p.zeroSum = side.sum
	}
	side.sum = before.with(uint64(side.sum))
}

// addValues hashes count values that lie one after another.
func (h *hasher) addValues(p *plan, at unsafe.Pointer, count int) {
	h.coverFields(p)
	if len(p.words)+len(p.texts) > 0 {
		p.side.sum = h.withFlatParts(p.side.sum, p, at, count)
	}
	if len(p.steps) > 0 {
		h.takeSteps(p, at, count)
	}
}

// withFlatParts adds the numbers and the strings of count values to a sum.
func (h *hasher) withFlatParts(s sum, p *plan, at unsafe.Pointer, count int) sum {
	if len(p.words) > 0 {
		var hasAddress bool
		s, hasAddress = s.withWords(p, at, count, h.heap)
		if hasAddress {
			h.cover(h.topicOf(addressKind))
		}
	}
	for _, offset := range p.texts {
		for i := range count {
			text := *(*string)(unsafe.Add(p.nth(at, i), offset))
			switch {
			case text == "":
				s = s.with(0)
			case len(text) > maxMultipliedBytes:
				s = s.with(uint64(h.longTexts.hashOf(text)))
			default:
				s = s.withText(text)
			}
		}
	}
	return s
}

// sliceWords is the layout of a slice.
type sliceWords struct {
	data             unsafe.Pointer
	length, capacity int
}

// takeSteps hashes the other parts of count values.
func (h *hasher) takeSteps(p *plan, at unsafe.Pointer, count int) {
	label := h.label
	for i := range uintptr(count) {
		for j := range p.steps {
			s := &p.steps[j]
			offset := i*p.size + s.offset
			part := unsafe.Add(at, offset)
			// Many references are nil, and this is the quick way for them.
			if s.op <= mapOp && *(*unsafe.Pointer)(part) == nil {
				p.side.sum = p.side.sum.with(0)
				continue
			}
			h.label = label.with(uint64(offset))
			h.takeStep(s, part)
		}
	}
	h.label = label
}

func (h *hasher) takeStep(s *step, at unsafe.Pointer) {
	p := s.plan
	switch s.op {
	case followOp:
		h.addTarget(h.follow(target{plan: p, at: at}), p.side)
	case sliceOp:
		h.addSlice(p, at)
	case mapOp:
		h.addMap(p, at)
	case arrayOp:
		h.addList(p.elem, at, p.typ.Len())
	case timeOp:
		t := (*time.Time)(at)
		_, zone := t.Zone()
		p.side.sum = p.side.sum.with(uint64(t.Unix())).with(uint64(t.Nanosecond())).with(uint64(zone))
	case slotOp:
		h.addSlot(s, at)
	case entitiesOp:
		h.addEntities(reflect.NewAt(p.typ, at).Elem())
	}
}

func (h *hasher) addSlice(p *plan, at unsafe.Pointer) {
	slice := *(*sliceWords)(at)
	p.side.sum = p.side.sum.with(uint64(slice.length))
	if slice.length > 0 {
		h.refer(p, slice.data, slice.length)
	}
}

// addSlot hashes a value that a library keeps, on the side that it belongs to.
func (h *hasher) addSlot(s *step, at unsafe.Pointer) {
	t := h.follow(target{plan: s.plan, at: at})
	if t.plan == nil || !t.plan.ownership.isGames(s.isUntyped) {
		h.addTarget(t, &h.library)
		return
	}
	t.plan = h.twinOf(t.plan)
	h.game.sum = h.game.sum.with(uint64(h.label))
	h.addTarget(t, &h.game)
}

// addEntities hashes what a world's entityField would have, without making it.
func (h *hasher) addEntities(world reflect.Value) {
	if h.preview.isOn {
		return
	}
	for _, a := range shapeOf(world.Type()).library.archetypes(world, everyGroup) {
		for _, id := range a.ids {
			h.game.sum = h.game.sum.with(uint64(id))
		}
		for _, c := range a.columns {
			h.game.sum = h.game.sum.withText(c.name)
			p := h.planOf(c.typ, &h.game)
			for i := range a.ids {
				h.addVariable(p, c.at(i).UnsafePointer())
			}
		}
	}
}
