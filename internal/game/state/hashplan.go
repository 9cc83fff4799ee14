package state

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// maxUnrolled is the size of the largest array whose elements join the plan of what holds it.
const maxUnrolled = 128

// plan says how to hash a value of one type on one side. It covers the structs and the small arrays
// that lie within the value too.
type plan struct {
	planKey
	form form
	size uintptr
	// name is the hash of the type's name.
	name uint64
	// isDirect is true if an interface holds the value itself, and not its address.
	isDirect bool
	// isBytes is true if every bit of the value counts just as it is.
	isBytes bool
	// ownership says whether the value is the game's when a library keeps it.
	ownership ownership

	words []word
	// texts has the offset of each string.
	texts []uintptr
	steps []step
	// unread has the kinds of the fields that are not read.
	unread []*topic

	// elem is for what a pointer or an atomic leads to, a list's elements, or a map's values.
	elem *plan
	// key is for a map's keys.
	key *plan
	// elemOffset is where an atomic has its value.
	elemOffset uintptr

	// chunkLength is for a list of the values. zeroSum is the hash of a chunk that is all zero. It is made
	// once in each of the hasher's rounds, as that adds to the coverage too.
	chunkLength int
	zeroSum     sum
	zeroRound   uint64

	// twin is the same type's plan on the other side. It is set on first use.
	twin *plan
	// held has, for an interface, the plan of each type that it has held, by the interface's first word.
	held     map[unsafe.Pointer]*plan
	lastWord unsafe.Pointer
	lastHeld *plan
	// buffer is for a map's entries. It is set on first use.
	buffer *entryBuffer
}

type planKey struct {
	typ  reflect.Type
	side *hashSide
	role role
}

// role says where a value is, as far as that bears on whose it is.
type role uint8

const (
	// asValue is for a value that is known to be on the plan's side.
	asValue role = iota
	// asElement is for an element or a map's value that a library keeps, and that may be the game's.
	asElement
	// asPairMember is asElement for a map without named keys.
	asPairMember
)

// form is a reflect.Kind, as far as hashing tells kinds apart.
type form uint8

const (
	scalarForm form = iota
	// structForm is for an array too.
	structForm
	sliceForm
	mapForm
	pointerForm
	interfaceForm
	unsafePointerForm
	reflectValueForm
	atomicForm
	funcForm
	chanForm
)

// step hashes a part of a value that is neither a number nor a string.
type step struct {
	op     operation
	offset uintptr
	// plan is that of the part.
	plan *plan
	// isUntyped is true for a slot that can hold a value of any type.
	isUntyped bool
}

type operation uint8

const (
	// followOp is for a pointer, an interface, a func and the like. It and the next two are for parts
	// whose first word is 0 if they are nil.
	followOp operation = iota
	sliceOp
	mapOp
	arrayOp
	timeOp
	// slotOp is for a part that a library keeps, and whose side depends on what it holds.
	slotOp
	// entitiesOp is for a world's entityField.
	entitiesOp
)

// planOf returns the plan for a value of a type that is known to be on a side.
func (h *hasher) planOf(t reflect.Type, side *hashSide) *plan {
	return h.planFor(planKey{typ: t, side: side})
}

// elementPlan returns the plan for the elements of a list or a map that is on a side.
func (h *hasher) elementPlan(t reflect.Type, side *hashSide, r role) *plan {
	if side == &h.game || !mayBeGames(t) {
		r = asValue
	}
	return h.planFor(planKey{typ: t, side: side, role: r})
}

func (h *hasher) twinOf(p *plan) *plan {
	if p.twin == nil {
		p.twin = h.planOf(p.typ, p.side.other)
	}
	return p.twin
}

func (h *hasher) planFor(key planKey) *plan {
	if p, ok := h.plans[key]; ok {
		return p
	}
	t := key.typ
	p := &plan{
		planKey:     key,
		form:        formOf(t),
		size:        t.Size(),
		name:        uint64(emptySum.withText(typeName(t))),
		chunkLength: chunkLength(t.Size()),
		isDirect:    isDirect(t),
		ownership:   ownershipOf(t),
	}
	// A type may lead back to itself, so other plans can point to this one before it is complete.
	h.plans[key] = p
	if key.role == asValue {
		h.planInner(p)
		h.planPart(p, t, 0)
	} else {
		h.planSlot(p, t, 0, isUntyped(t) && key.role == asElement)
	}
	p.isBytes = p.countsAsBytes()
	return p
}

// planInner sets the plans for what a value leads to.
func (h *hasher) planInner(p *plan) {
	t := p.typ
	switch {
	case p.form == pointerForm:
		p.elem = h.planOf(t.Elem(), p.side)
	case p.form == atomicForm:
		held := atomicField(t)
		p.elem = h.planOf(held.Type, p.side)
		p.elemOffset = held.Offset
	case p.form == sliceForm || t.Kind() == reflect.Array:
		p.elem = h.elementPlan(t.Elem(), p.side, asElement)
	case p.form == mapForm && hasNamedKeys(reflect.Zero(t)):
		p.key = h.planOf(t.Key(), p.side)
		p.elem = h.elementPlan(t.Elem(), p.side, asElement)
	case p.form == mapForm:
		p.key = h.elementPlan(t.Key(), p.side, asPairMember)
		p.elem = h.elementPlan(t.Elem(), p.side, asPairMember)
	}
}

// planPart adds to p the part of its value that lies at an offset.
func (h *hasher) planPart(p *plan, t reflect.Type, offset uintptr) {
	switch t.Kind() {
	case reflect.Struct:
		h.planStruct(p, t, offset)
	case reflect.Array:
		h.planArray(p, t, offset)
	case reflect.Slice:
		h.planStep(p, sliceOp, t, offset)
	case reflect.Map:
		h.planStep(p, mapOp, t, offset)
	case reflect.Pointer, reflect.Interface, reflect.UnsafePointer, reflect.Func, reflect.Chan:
		h.planStep(p, followOp, t, offset)
	case reflect.String:
		p.texts = append(p.texts, offset)
	case reflect.Uintptr:
		p.unread = append(p.unread, h.topicOf(typeName(t)))
	case reflect.Complex64:
		h.planPart(p, reflect.TypeFor[[2]float32](), offset)
	case reflect.Complex128:
		h.planPart(p, reflect.TypeFor[[2]float64](), offset)
	default:
		p.words = withScalar(p.words, p.size, offset, t)
	}
}

func (h *hasher) planStep(p *plan, op operation, t reflect.Type, offset uintptr) {
	p.steps = append(p.steps, step{op: op, offset: offset, plan: h.planOf(t, p.side)})
}

func (h *hasher) planSlot(p *plan, t reflect.Type, offset uintptr, isUntyped bool) {
	p.steps = append(p.steps, step{op: slotOp, offset: offset, plan: h.planOf(t, &h.library), isUntyped: isUntyped})
}

func (h *hasher) planArray(p *plan, t reflect.Type, offset uintptr) {
	elem := t.Elem()
	hasSlots := p.side == &h.library && mayBeGames(elem)
	if t.Size() > maxUnrolled || t.Len() > maxUnrolled || hasSlots {
		h.planStep(p, arrayOp, t, offset)
		return
	}
	for i := range uintptr(t.Len()) {
		h.planPart(p, elem, offset+i*elem.Size())
	}
}

func (h *hasher) planStruct(p *plan, t reflect.Type, offset uintptr) {
	s := shapeOf(t)
	switch {
	case s.atomic:
		held := atomicField(t)
		h.planPart(p, held.Type, offset+held.Offset)
	case t == timeType:
		h.planStep(p, timeOp, t, offset)
	case t == reflectValueType:
		h.planStep(p, followOp, t, offset)
	case s.opaque:
		if kind, unread := unreadTypeKind(t); unread {
			p.unread = append(p.unread, h.topicOf(kind))
		}
	default:
		for _, m := range s.members {
			h.planMember(p, t, m, offset)
		}
	}
}

// planMember adds a member of the struct that lies at an offset.
func (h *hasher) planMember(p *plan, parent reflect.Type, m member, offset uintptr) {
	if m.compute != nil {
		h.planStep(p, entitiesOp, parent, offset)
		return
	}
	t := parent
	for _, i := range m.index {
		offset += t.Field(i).Offset
		t = t.Field(i).Type
	}
	declared := t
	if m.isVariable {
		declared = t.Elem()
	}
	inLibrary := p.side == &h.library
	if inLibrary && mayBeGames(t) || !inLibrary && m.internal {
		h.planSlot(p, t, offset, isUntyped(declared))
	} else {
		h.planPart(p, t, offset)
	}
}

// nth returns the address of an element in a list of p's values.
func (p *plan) nth(list unsafe.Pointer, index int) unsafe.Pointer {
	return unsafe.Add(list, uintptr(index)*p.size)
}

func (p *plan) countsAsBytes() bool {
	counted := 0
	for _, w := range p.words {
		if w.signs != 0 || w.mayBeAddress {
			return false
		}
		counted += bits.OnesCount64(w.keep)
	}
	return counted == 8*int(p.size) && len(p.steps) == 0 && len(p.unread) == 0
}

func formOf(t reflect.Type) form {
	switch t.Kind() {
	case reflect.Struct:
		if t == reflectValueType {
			return reflectValueForm
		}
		if shapeOf(t).atomic {
			return atomicForm
		}
		return structForm
	case reflect.Array:
		return structForm
	case reflect.Slice:
		return sliceForm
	case reflect.Map:
		return mapForm
	case reflect.Pointer:
		return pointerForm
	case reflect.Interface:
		return interfaceForm
	case reflect.UnsafePointer:
		return unsafePointerForm
	case reflect.Func:
		return funcForm
	case reflect.Chan:
		return chanForm
	default:
		return scalarForm
	}
}

// mayBeGames is false for a type whose values are never the game's when a library keeps them.
func mayBeGames(t reflect.Type) bool {
	for range maxIndirections {
		switch formOf(t) {
		case pointerForm:
			t = t.Elem()
		case interfaceForm, unsafePointerForm, reflectValueForm, atomicForm:
			return true
		default:
			return ownershipOf(t) == alwaysGames
		}
	}
	return false
}

// atomicField returns the field in which a type of sync/atomic has its value.
func atomicField(t reflect.Type) reflect.StructField {
	field, _ := t.FieldByName("v")
	if field.Type.Kind() == reflect.UnsafePointer {
		load, _ := reflect.PointerTo(t).MethodByName("Load")
		field.Type = load.Type.Out(0)
	}
	return field
}

// isDirect asks the runtime: only a value that an interface holds itself can leave the second word nil.
func isDirect(t reflect.Type) bool {
	if t.Size() != unsafe.Sizeof(uintptr(0)) {
		return false
	}
	zero := reflect.Zero(t).Interface()
	return (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
}
