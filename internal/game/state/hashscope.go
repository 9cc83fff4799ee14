package state

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// This file finds in a game's values the places that package diff finds in a whole state.

// match is a value on the way along a pattern.
type match struct {
	value     reflect.Value
	inLibrary bool
	// inCopy is true if the value lies in a copy, such as that of a map's value, so its address means nothing.
	inCopy bool
	// mask leads here from the last value on the way that can be shared.
	mask mask
	// isInside is true if the value is compared as a whole, and the place would be somewhere inside it.
	isInside bool
}

// matches has the places that a pattern names.
type matches struct {
	places []match
	// ancestors has the values on the way to them that can be shared.
	ancestors []reflect.Value
	// route is a hash of the names on the way.
	route sum
}

// namedSlot is a child of a value.
type namedSlot struct {
	slot
	name string
	// key is set for an entry of a map.
	key reflect.Value
}

// find looks in the game's value first, and then in the package that the first segment names.
func (h *hasher) find(roots []root, pattern expr.Pattern) (found matches, err error) {
	err = guard(func() error {
		if pattern.Exporter != "" {
			found = h.findUnder(rootNamed(roots, "@"+pattern.Exporter), pattern.Segments)
			return nil
		}
		found = h.findUnder(&roots[0], pattern.Segments)
		if len(found.places) == 0 {
			found = h.findUnder(rootNamed(roots, pattern.Segments[0]), pattern.Segments[1:])
		}
		return nil
	})
	return found, err
}

// rootNamed returns nil if there is no such root.
func rootNamed(roots []root, name string) *root {
	i := slices.IndexFunc(roots, func(r root) bool { return r.name == name })
	if i < 0 {
		return nil
	}
	return &roots[i]
}

func (h *hasher) findUnder(r *root, segments []string) matches {
	if r == nil {
		return matches{}
	}
	found := matches{route: emptySum.withText(r.name)}
	if r.err != nil && len(segments) > 0 {
		return matches{}
	}
	if r.err != nil {
		found.route = found.route.withText(r.err.Error())
	}
	found.places = []match{{value: r.value, mask: mask{root: r}}}
	for _, segment := range segments {
		var deeper []match
		for _, from := range found.places {
			deeper = h.appendChildren(deeper, &found, from, segment)
		}
		found.places = deeper
	}
	if len(found.places) == 0 {
		return matches{}
	}
	return found
}

// appendChildren appends the places that one more segment leads to, and notes the way in found.
func (h *hasher) appendChildren(places []match, found *matches, from match, segment string) []match {
	parent, behindInterface := unwrapNotingInterface(from.value)
	if _, isBulk := bulkBytes(parent); isBulk {
		from.isInside = true
		return append(places, from)
	}
	if variables, ok := captured(parent); ok {
		parent = variables
	}
	if behindInterface && parent.IsValid() && segment == expr.AnySegment {
		found.route = found.route.withText(typeName(parent.Type()))
	}
	inCopy := !parent.CanAddr() || from.inCopy && parent.Type() == from.value.Type()
	inCopy = inCopy && parent.Kind() != reflect.Slice && parent.Kind() != reflect.Map
	if _, isShared := identify(parent); isShared && !inCopy {
		found.ancestors = append(found.ancestors, parent)
		from.mask = mask{owner: parent}
	}
	for _, child := range h.childrenAt(parent, segment) {
		// The count tells which parent the child has.
		found.route = found.route.with(uint64(len(found.ancestors))).withText(child.name)
		places = append(places, match{
			value:     child.value,
			inLibrary: child.isInternal(from.inLibrary),
			inCopy:    inCopy || parent.Kind() == reflect.Map,
			mask:      from.mask.child(child),
		})
	}
	return places
}

// childrenAt returns the children of an unwrapped value that a segment names.
func (h *hasher) childrenAt(v reflect.Value, segment string) []namedSlot {
	var children []namedSlot
	switch {
	case v.Kind() == reflect.Struct && !isOpaque(v):
		for _, m := range withName(shapeOf(v.Type()).members, segment, func(m member) string { return m.name }) {
			children = append(children, namedSlot{slot: m.slot(v), name: m.name})
		}
	case isList(v):
		first, end := indexRange(segment, v.Len())
		for i := first; i < end; i++ {
			children = append(children, namedSlot{slot: slot{value: v.Index(i)}, name: strconv.Itoa(i)})
		}
	case v.Kind() == reflect.Map:
		return h.entriesAt(v, segment)
	}
	return children
}

func (h *hasher) entriesAt(m reflect.Value, segment string) []namedSlot {
	var children []namedSlot
	entries, byAddress := h.heap.entries(m)
	if hasNamedKeys(m) && !byAddress {
		for _, e := range withName(entries, segment, func(e entry) string { return e.name }) {
			children = append(children, namedSlot{slot: slot{value: e.value}, name: e.name, key: e.key})
		}
		return children
	}
	first, end := indexRange(segment, len(entries))
	for i := first; i < end; i++ {
		e := entries[i]
		children = append(children, namedSlot{slot: slot{value: e.asPair()}, name: strconv.Itoa(i), key: e.key})
	}
	return children
}

// withName returns the children that a segment names. An exact name wins over one that differs in case.
func withName[T any](children []T, segment string, nameOf func(T) string) []T {
	if segment == expr.AnySegment {
		return children
	}
	i := slices.IndexFunc(children, func(child T) bool { return nameOf(child) == segment })
	if i < 0 {
		i = slices.IndexFunc(children, func(child T) bool { return strings.EqualFold(nameOf(child), segment) })
	}
	if i < 0 {
		return nil
	}
	return children[i : i+1]
}

// indexRange returns the indexes that a segment names in a list of some length.
func indexRange(segment string, length int) (first, end int) {
	if segment == expr.AnySegment {
		return 0, length
	}
	if i, ok := parseIndex(segment, length); ok {
		return i, i + 1
	}
	return 0, 0
}

// ignore leaves out the places that a pattern names. Where they cannot be read, the walk fails too, and says so.
func (h *hasher) ignore(roots []root, pattern expr.Pattern) {
	found, _ := h.find(roots, pattern)
	for _, p := range found.places {
		switch {
		case p.isInside:
		case p.mask.owner.IsValid():
			h.masks = append(h.masks, p.mask)
		case len(p.mask.segments) == 0:
			p.mask.root.ignored = true
		default:
			// The root is a struct by value, as an exporter may return.
			p.mask.root.value = blanked(p.mask.root.value, p.mask.segments)
		}
	}
	h.masks.sort()
}

// shut gives numbers to the values on the way to some places and leaves them unopened, so that a pointer
// back to the game does not drag all of it in. It does nothing if one of them is among the places.
func (h *hasher) shut(found matches) {
	table := &h.game.objects
	for _, v := range found.ancestors {
		table.add(h.objectOf(v))
	}
	h.game.opened = len(table.list)
	for _, p := range found.places {
		v := unwrap(p.value)
		if _, isShared := identify(v); !isShared {
			continue
		}
		if _, isAncestor := table.find(h.objectOf(v)); isAncestor {
			h.forgetObjects()
			return
		}
	}
}

// objectOf takes a value that has an identity.
func (h *hasher) objectOf(v reflect.Value) object {
	o := object{at: addressOf(v), plan: h.planOf(v.Type(), &h.game), length: 1}
	if v.Kind() == reflect.Slice {
		o.length = v.Len()
	}
	return o
}
