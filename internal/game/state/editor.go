package state

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"
)

// editor makes one edit. It plans the edit in full, as a list of writes that cannot fail,
// before it makes the first. So an edit that is refused changes nothing.
//
// A map's value, and a value that an interface holds directly, cannot be set in place. The
// editor changes a copy, and plans one more write that puts the copy back.
type editor struct {
	// path leads to the value to change.
	path Path
	// mayAddKey lets the last segment of path name a key that its map does not have yet.
	mayAddKey bool
	// writes is the plan so far.
	writes []func()

	// scope evaluates what is computed in path and in the value, and expressions has the latter by their text.
	scope       evaluator
	expressions map[string]*node
	// sortedMaps has the entries of each map without named keys that the edit has been in.
	sortedMaps map[unsafe.Pointer][]entry
	// targets counts the values that are to be set, appended to or deleted.
	targets int
	// noneChosen is the error for the first [*] that picked nothing.
	noneChosen *pathError
}

// planFunc plans the writes that change a value. It must not change the game itself.
type planFunc func(reflect.Value) error

// later adds a write to the plan.
func (e *editor) later(write func()) { e.writes = append(e.writes, write) }

// store plans to set dst to v.
func (e *editor) store(dst, v reflect.Value) {
	e.later(func() { dst.Set(v) })
}

// edit has plan work out a change of the value at e.path, and then makes it.
func (e *editor) edit(root any, plan planFunc) error {
	e.scope.source.Root = root
	e.expressions = map[string]*node{}
	e.sortedMaps = map[unsafe.Pointer][]entry{}
	return guard(func() error {
		start, first, err := e.origin(root)
		if err != nil {
			return err
		}
		if err := e.descend(start, first, plan); err != nil {
			return err
		}
		if err := e.checkTargets(); err != nil {
			return err
		}
		for _, write := range e.writes {
			write()
		}
		return nil
	})
}

// editInside is edit for what the value at e.path holds behind its pointers and interfaces.
func (e *editor) editInside(root any, plan planFunc) error {
	return e.edit(root, func(v reflect.Value) error { return e.inside(v, plan) })
}

// origin is Path.origin for a write: it returns a value through which the game sees a change.
func (e *editor) origin(root any) (start reflect.Value, first int, err error) {
	start, first, err = e.path.origin(root)
	if err != nil {
		return reflect.Value{}, 0, err
	}
	if e.path.Exporter != "" && isComputed(e.path.Exporter) {
		return reflect.Value{}, 0, fmt.Errorf("cannot change %s: that exporter is a function", e.path)
	}
	if start.CanSet() {
		return start, first, nil
	}
	if game := gameOf(root); game != nil && game.Value == nil && !start.IsValid() {
		return reflect.Value{}, 0, fmt.Errorf("cannot change %s: %s", e.path, noRootCause)
	}
	start, first = e.path.firstShared(start, first)
	if !start.IsValid() {
		return reflect.Value{}, 0, fmt.Errorf("cannot change %s: the game gave its root as a copy, not a pointer", e.path)
	}
	return start, first, nil
}

// firstShared follows p from a root that is a copy, starting with the segment at index first,
// to the first value that is the game's own too. It returns that value and the index of the
// segment that leads on from it. If there is no such value, it returns the zero Value.
func (p Path) firstShared(root reflect.Value, first int) (shared reflect.Value, next int) {
	if !root.IsValid() {
		return reflect.Value{}, first
	}
	root = addressable(root)
	v := root
	for next = first; v.IsValid(); next++ {
		atEnd := next == len(p.Segments)
		sharesEntries := v.Kind() == reflect.Map && !v.IsNil()
		sharesElements := v.Kind() == reflect.Slice && !atEnd
		switch {
		case liesOutside(v, root):
			// An embedded pointer has led out of the copy.
			return v, next
		case v.Kind() == reflect.Pointer:
			return v.Elem(), next
		case sharesEntries || sharesElements:
			// Replacing the map or the slice itself would be lost with the copy, so it is
			// returned as a value that cannot be set.
			return reflect.ValueOf(v.Interface()), next
		case atEnd:
			return reflect.Value{}, next
		}
		v, _ = child(v, p.Segments[next])
	}
	return reflect.Value{}, next
}

// liesOutside reports whether v is not in outer's own memory. Both must have an address.
func liesOutside(v, outer reflect.Value) bool {
	if v.Type().Size() == 0 {
		return false
	}
	start := outer.UnsafeAddr()
	end := start + outer.Type().Size()
	return v.UnsafeAddr() < start || v.UnsafeAddr() >= end
}

// descend follows e.path from v, starting with the segment at index i, and calls plan with
// the value at its end.
func (e *editor) descend(v reflect.Value, i int, plan planFunc) error {
	if i == len(e.path.Segments) {
		return plan(v)
	}
	return e.inside(v, func(parent reflect.Value) error {
		if err := e.refuseEntities(parent, i); err != nil {
			return err
		}
		if e.path.selector(i) != nil {
			return e.descendEach(parent, i, plan)
		}
		return e.descendInto(parent, i, plan)
	})
}

// descendInto is descend for an unwrapped parent and a segment that is not computed.
func (e *editor) descendInto(parent reflect.Value, i int, plan planFunc) error {
	if parent.Kind() == reflect.Map {
		return e.descendMap(parent, i, plan)
	}
	next, found := child(parent, e.path.Segments[i])
	if !found || !next.IsValid() {
		miss := e.path.missAt(parent, i)
		gameOf(e.scope.source.Root).explainFromPackages(miss)
		return miss
	}
	return e.descend(next, i+1, plan)
}

// descendMap is descend for a map, whose key is the segment at index i.
func (e *editor) descendMap(m reflect.Value, i int, plan planFunc) error {
	key, ok := e.mapKey(m, e.path.Segments[i])
	if !ok {
		return e.path.missAt(m, i)
	}
	isLast := i == len(e.path.Segments)-1
	mayAdd := e.mayAddKey && isLast
	if !mapIndex(m, key).IsValid() && !mayAdd {
		return e.path.missAt(m, i)
	}
	if !hasNamedKeys(m) {
		return e.descendPair(m, key, i+1, plan)
	}
	return e.mapValue(m, key, func(v reflect.Value) error { return e.descend(v, i+1, plan) })
}

// descendPair is descend for an entry that reads as a pair. The segment at index i, if
// there is one, picks its "key" or its "value".
func (e *editor) descendPair(m, key reflect.Value, i int, plan planFunc) error {
	side := ""
	if i < len(e.path.Segments) {
		side = e.path.Segments[i]
	}
	switch {
	case side == "value":
		return e.mapValue(m, key, func(v reflect.Value) error { return e.descend(v, i+1, plan) })
	case side == "key" && key.Kind() == reflect.Pointer && !key.IsNil():
		return e.descend(key.Elem(), i+1, plan)
	}
	return fmt.Errorf("cannot change %s: of such an entry, only the value, or what its key points to, can be", e.path)
}

// mapValue has plan change a copy of a map's value, which may be new, and puts the copy back.
func (e *editor) mapValue(m, key reflect.Value, plan planFunc) error {
	copied := newValue(m.Type().Elem())
	if old := mapIndex(m, key); old.IsValid() {
		copied.Set(old)
	}
	if err := plan(copied); err != nil {
		return err
	}
	e.later(func() {
		if m.IsNil() {
			m.Set(reflect.MakeMap(m.Type()))
		}
		setMapIndex(m, key, copied)
	})
	return nil
}

// inside has plan change what v holds behind its pointers and interfaces,
// which is the zero Value for nil.
func (e *editor) inside(v reflect.Value, plan planFunc) error {
	for range maxIndirections {
		v = typedPointer(v)
		switch {
		case holdsDirectly(v):
			copied := addressable(v.Elem())
			if err := plan(copied); err != nil {
				return err
			}
			e.store(v, copied)
			return nil
		case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
			v = v.Elem()
		case isReadableReflectValue(v):
			inner, _ := reflectedValue(v)
			if inner.IsValid() && !inner.CanAddr() {
				return e.insideReflectedCopy(v, inner, plan)
			}
			v = inner
		case isAtomic(v) && loadAtomic(v).Kind() == reflect.Pointer:
			v = loadAtomic(v)
		default:
			return plan(v)
		}
	}
	return errors.New("the pointers lead in a circle")
}

// insideReflectedCopy is inside for a reflect.Value of the game's, whose inner value has no address.
func (e *editor) insideReflectedCopy(v, inner reflect.Value, plan planFunc) error {
	copied := addressable(inner)
	if err := e.inside(copied, plan); err != nil {
		return err
	}
	// Converting to its own type gives the copy's value without its address.
	e.later(func() { v.Set(reflect.ValueOf(copied.Convert(copied.Type()))) })
	return nil
}

// holdsDirectly reports whether v is an interface that holds something other than a pointer.
func holdsDirectly(v reflect.Value) bool {
	return v.Kind() == reflect.Interface && !v.IsNil() && v.Elem().Kind() != reflect.Pointer
}
