package state

import (
	"reflect"
	"unsafe"
)

// maxBoxDepth is how many structs, each held by value in an interface of the one before, are hashed
// where they are met. Deeper ones become objects, so a long chain of them needs no deep stack.
const maxBoxDepth = 8

// target is a value on the way through pointers and interfaces. The zero target is nil.
type target struct {
	plan *plan
	at   unsafe.Pointer
	// isVariable is true if a pointer can lead to the value, so that it may be shared.
	isVariable      bool
	behindInterface bool
}

// function is what is known of the funcs that share some code.
type function struct {
	name uint64
	// variables is the plan, on the game's side, of what they have captured. It may be nil.
	variables *plan
	// unread is set for a closure.
	unread *topic
}

// addReflected hashes a value of the game's.
func (h *hasher) addReflected(v reflect.Value) {
	h.label = h.game.sum
	h.addTarget(h.follow(h.targetOf(v, &h.game)), &h.game)
}

// addVariable hashes what a pointer of the game's leads to.
func (h *hasher) addVariable(p *plan, at unsafe.Pointer) {
	var t target
	if at != nil {
		t = h.follow(target{plan: p, at: at, isVariable: true})
	}
	h.addTarget(t, p.side)
}

func (h *hasher) targetOf(v reflect.Value, side *hashSide) target {
	if !v.IsValid() {
		return target{}
	}
	return target{plan: h.planOf(v.Type(), side), at: addressable(v).Addr().UnsafePointer(), isVariable: v.CanAddr()}
}

// follow is unwrapNotingInterface for a target. A nil func or channel is nil too.
func (h *hasher) follow(t target) target {
	for i := 0; i < maxIndirections && t.plan != nil; i++ {
		p := t.plan
		switch p.form {
		case scalarForm, structForm, sliceForm, mapForm:
			return t
		case atomicForm:
			t.plan = p.elem
			t.at = unsafe.Add(t.at, p.elemOffset)
			continue
		default:
		}
		first := *(*unsafe.Pointer)(t.at)
		if first == nil {
			return target{}
		}
		switch p.form {
		case pointerForm:
			t = target{plan: p.elem, at: first, isVariable: true, behindInterface: t.behindInterface}
		case interfaceForm:
			t = h.heldBy(p, t.at)
		case unsafePointerForm:
			pointee := pointeeType(first)
			if pointee == nil {
				return t
			}
			t = target{plan: h.planOf(pointee, p.side), at: first, isVariable: true, behindInterface: t.behindInterface}
		case reflectValueForm:
			inner, ok := readable(*(*reflect.Value)(t.at))
			if !ok {
				return t
			}
			t = h.targetOf(inner, p.side)
			t.behindInterface = true
		default:
			return t
		}
	}
	return t
}

// heldBy returns the value in an interface that is not nil.
func (h *hasher) heldBy(p *plan, at unsafe.Pointer) target {
	words := (*interfaceWords)(at)
	if first := words.typ; first != p.lastWord {
		held, known := p.held[first]
		if !known {
			held = h.planHeld(p, *words)
		}
		p.lastWord = first
		p.lastHeld = held
	}
	t := target{plan: p.lastHeld, at: words.data, behindInterface: true}
	if t.plan.isDirect {
		t.at = unsafe.Pointer(&words.data)
	}
	return t
}

// planHeld takes a copy of an interface, as one of the game's goroutines may be changing the original.
func (h *hasher) planHeld(p *plan, words interfaceWords) *plan {
	held := h.planOf(reflect.NewAt(p.typ, unsafe.Pointer(&words)).Elem().Elem().Type(), p.side)
	if p.held == nil {
		p.held = map[unsafe.Pointer]*plan{}
	}
	p.held[words.typ] = held
	return held
}

// addTarget hashes what follow has returned. side is its plan's, if it has one.
func (h *hasher) addTarget(t target, side *hashSide) {
	p := t.plan
	switch {
	case p == nil:
		side.sum = side.sum.with(0)
		return
	case t.behindInterface:
		side.sum = side.sum.with(p.name)
	default:
		side.sum = side.sum.with(1)
	}
	switch p.form {
	case structForm:
		h.addStruct(t)
	case scalarForm, sliceForm, mapForm:
		h.addValues(p, t.at, 1)
	case funcForm:
		h.addFunc(p, t.at)
	case chanForm:
		h.cover(h.topicOf(channelKind))
	case unsafePointerForm:
		h.cover(h.topicOf(unsafePointerKind))
	case reflectValueForm:
		h.cover(h.topicOf(typeName(p.typ)))
	default:
		// This is a loop of pointers, with no value in it.
	}
}

func (h *hasher) addStruct(t target) {
	// Values of no size may or may not share an address.
	if t.plan.size > 0 && (t.isVariable || h.boxDepth >= maxBoxDepth) {
		h.refer(t.plan, t.at, 1)
		return
	}
	h.boxDepth++
	h.addValues(t.plan, t.at, 1)
	h.boxDepth--
}

// addFunc hashes the name of a func that is not nil, and the variables that it has captured.
func (h *hasher) addFunc(p *plan, at unsafe.Pointer) {
	block := *(*unsafe.Pointer)(at)
	code := *(*uintptr)(block)
	f, known := h.functions[code]
	if !known {
		f = h.describeFunction(reflect.NewAt(p.typ, at).Elem())
		h.functions[code] = f
	}
	p.side.sum = p.side.sum.with(f.name)
	if f.unread != nil {
		h.cover(f.unread)
	}
	variables := f.variables
	if variables == nil {
		return
	}
	if variables.side != p.side {
		variables = h.twinOf(variables)
	}
	h.addVariable(variables, block)
}

func (h *hasher) describeFunction(v reflect.Value) *function {
	f := &function{name: uint64(emptySum.withText(funcName(v)))}
	if kind, unread := unreadKind(v); unread {
		f.unread = h.topicOf(kind)
	}
	if variables, ok := captured(v); ok {
		f.variables = h.planOf(variables.Type(), &h.game)
	}
	return f
}
