package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
)

// An edit is worked out in full, as a list of writes that cannot fail, before
// the first is made. So one that is refused changes nothing.
type editor struct{ writes []func() }

func (e *editor) later(write func()) { e.writes = append(e.writes, write) }

func (e *editor) store(dst, v reflect.Value) { e.later(func() { dst.Set(v) }) }

// Set writes a JSON value at p. An object merges into a struct or a map, and
// anything else replaces what is there. The last name may be a new key of a map.
func (p Path) Set(root any, value json.RawMessage) error {
	return p.edit(root, len(p.Segments), value, func(e *editor, dst, src reflect.Value) error { return e.assign(dst, src, p) })
}

// Append adds an element to the list at p.
func (p Path) Append(root any, value json.RawMessage) error {
	return p.edit(root, -1, value, func(e *editor, dst, src reflect.Value) error {
		return e.inside(dst, func(list reflect.Value) error {
			if list.Kind() != reflect.Slice {
				return fmt.Errorf("cannot append to %s: it is %s, not a slice", p, describeType(list))
			}
			element := reflect.New(list.Type().Elem()).Elem()
			err := e.assign(element, src, p.child(strconv.Itoa(list.Len())))
			e.later(func() { list.Set(reflect.Append(list, element)) })
			return err
		})
	})
}

// Delete removes the element or map entry at p.
func (p Path) Delete(root any) error {
	last := len(p.Segments) - 1
	if last < 0 {
		return errors.New("cannot delete the root")
	}
	if _, err := p.Query(root); err != nil {
		return err
	}
	return p.prefix(last).edit(root, -1, json.RawMessage("null"), func(e *editor, dst, _ reflect.Value) error {
		return e.inside(dst, func(parent reflect.Value) error {
			i, _ := strconv.Atoi(p.Segments[last]) // For a list, Query has checked it.
			switch {
			case parent.Kind() == reflect.Slice:
				// A new slice, so that others that share the old array keep their elements.
				rest := reflect.AppendSlice(reflect.MakeSlice(parent.Type(), 0, parent.Len()-1), parent.Slice(0, i))
				e.store(parent, reflect.AppendSlice(rest, parent.Slice(i+1, parent.Len())))
			case parent.Kind() == reflect.Map:
				key := mapKey(parent, p.Segments[last])
				e.later(func() { parent.SetMapIndex(key, reflect.Value{}) })
			default:
				return fmt.Errorf("cannot delete %s: %s is %s, not a slice or a map", p, p.prefix(last), describeType(parent))
			}
			return nil
		})
	})
}

// mapKey returns the key that a segment names in a map, or the zero Value.
func mapKey(m reflect.Value, segment string) reflect.Value {
	if !hasNamedKeys(m) {
		if i, err := strconv.Atoi(segment); err == nil && i >= 0 && i < m.Len() {
			return sortedEntries(m)[i].key
		}
	} else if key, ok := parseKey(segment, m.Type().Key()); ok {
		return key
	}
	return reflect.Value{}
}

// edit has change plan an edit of the value at p, and then carries it out. The
// segment before index mayAdd may name a map's key that is not there yet.
func (p Path) edit(root any, mayAdd int, value json.RawMessage, change func(e *editor, dst, src reflect.Value) error) error {
	src, err := decodeJSON(string(value))
	if err != nil {
		return err
	}
	return guard(func() error {
		start, first, err := p.origin(reflect.ValueOf(root))
		if err != nil {
			return settle(err)
		}
		if p.Exporter != "" && isComputed(p.Exporter) {
			return fmt.Errorf("cannot change %s: that exporter is a function", p)
		}
		if !start.CanSet() {
			if start, first = p.shared(start, first); !start.IsValid() {
				return fmt.Errorf("cannot change %s: the game gave its root as a copy, not a pointer", p)
			}
		}
		e := &editor{}
		var descend func(v reflect.Value, i int) error
		descend = func(v reflect.Value, i int) error {
			if i == len(p.Segments) {
				return change(e, v, src)
			}
			return e.inside(v, func(parent reflect.Value) error {
				if parent.Kind() == reflect.Map {
					return p.descendMap(e, parent, i, mayAdd, descend)
				}
				if next, found := child(parent, p.Segments[i]); found && next.IsValid() {
					return descend(next, i+1)
				}
				return p.missAt(parent, i)
			})
		}
		if err := descend(start, first); err != nil {
			return settle(err)
		}
		for _, write := range e.writes {
			write()
		}
		return nil
	})
}

// shared follows p from a root that is a copy, from the segment at index i, to
// the first value that is the game's own too. It returns that and the index of
// the next segment, or the zero Value.
func (p Path) shared(root reflect.Value, i int) (reflect.Value, int) {
	if !root.IsValid() {
		return root, i
	}
	root = addressable(root)
	for v := root; v.IsValid(); i++ {
		switch kind := v.Kind(); {
		case v.Type().Size() > 0 && v.UnsafeAddr()-root.UnsafeAddr() >= root.Type().Size():
			return v, i // An embedded pointer has led out of the copy.
		case kind == reflect.Pointer:
			return v.Elem(), i
		case kind == reflect.Map && !v.IsNil(), kind == reflect.Slice && i < len(p.Segments):
			return reflect.ValueOf(v.Interface()), i // Not settable, as replacing it would be lost.
		case i == len(p.Segments):
			return reflect.Value{}, i
		}
		v, _ = child(v, p.Segments[i])
	}
	return reflect.Value{}, i
}

// descendMap edits a copy of a map's value, and puts that back.
func (p Path) descendMap(e *editor, m reflect.Value, i, mayAdd int, descend func(reflect.Value, int) error) error {
	key := mapKey(m, p.Segments[i])
	if !key.IsValid() || !m.MapIndex(key).IsValid() && i+1 != mayAdd {
		return p.missAt(m, i)
	}
	if hasNamedKeys(m) {
		return e.entry(m, key, func(value reflect.Value) error { return descend(value, i+1) })
	}
	switch side := append(p.Segments[i+1:len(p.Segments):len(p.Segments)], "")[0]; {
	case side == "value":
		return e.entry(m, key, func(value reflect.Value) error { return descend(value, i+2) })
	case side == "key" && key.Kind() == reflect.Pointer && !key.IsNil():
		return descend(key.Elem(), i+2)
	}
	return fmt.Errorf("cannot change %s: of such an entry, only the value, or what its key points to, can be", p)
}

// entry has change edit a copy of a map's value, which may be new, and stores it.
func (e *editor) entry(m, key reflect.Value, change func(reflect.Value) error) error {
	value := reflect.New(m.Type().Elem()).Elem()
	if old := m.MapIndex(key); old.IsValid() {
		value.Set(old)
	}
	err := change(value)
	e.later(func() {
		if m.IsNil() {
			m.Set(reflect.MakeMap(m.Type()))
		}
		m.SetMapIndex(key, value)
	})
	return err
}

// inside has change edit what v holds behind its pointers and interfaces,
// which is the zero Value for nil.
func (e *editor) inside(v reflect.Value, change func(reflect.Value) error) error {
	for range maxIndirections {
		switch {
		case v.Kind() == reflect.Pointer, v.Kind() == reflect.Interface && (v.IsNil() || v.Elem().Kind() == reflect.Pointer):
			v = v.Elem()
		case v.Kind() == reflect.Interface:
			held := addressable(v.Elem())
			err := change(held)
			e.store(v, held)
			return err
		case v.Kind() == reflect.Struct && shapeOf(v.Type()).atomic && loadAtomic(v).Kind() == reflect.Pointer:
			v = loadAtomic(v)
		default:
			return change(v)
		}
	}
	return errors.New("the pointers lead in a circle")
}

func describeType(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	return "of type " + typeName(v.Type())
}
