package state

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// pathError says where a path left the game's values.
type pathError struct {
	path Path
	// cause is put off because a wait meets the same miss on every tick, and
	// listing a map's keys is costly.
	cause func() string
	// transient is set when a later tick might have the path: the miss was a
	// nil, a short list, a map's key, or lay behind an interface.
	transient bool
	// noField is set when the miss was a struct without the field.
	noField bool
}

func (e *pathError) Error() string { return fmt.Sprintf("cannot read %s: %s", e.path, e.cause()) }

func (e *pathError) Is(target error) bool { return target == ErrPathNotFound }

// Query returns the Go value at p, starting from root.
func (p Path) Query(root any) (value any, err error) {
	err = guard(func() error {
		v, err := p.resolve(reflect.ValueOf(root), nil)
		if err == nil && v.IsValid() {
			value = v.Interface()
		}
		return settle(err)
	})
	return value, err
}

// settle fixes a path error's text, before the game moves on from the values
// that it describes.
func settle(err error) error {
	var miss *pathError
	if errors.As(err, &miss) {
		cause := miss.cause()
		miss.cause = func() string { return cause }
	}
	return err
}

// resolve follows p from root, or from p's exporter. visit, if not nil, is
// shown each value on the way with the number of segments that lead to it.
func (p Path) resolve(root reflect.Value, visit func(reflect.Value, int)) (reflect.Value, error) {
	start, first, err := p.origin(root)
	if err != nil {
		return reflect.Value{}, err
	}
	v, err := p.walk(start, first, false, visit)
	var miss *pathError
	if game, _ := asGame(root); err != nil && game != nil && game.err != nil && errors.As(err, &miss) && p.Segments[0] == "main" {
		miss.cause = game.err.Error
	}
	return v, err
}

// origin returns where p starts, and the index of its first segment from there.
func (p Path) origin(root reflect.Value) (start reflect.Value, first int, err error) {
	if p.Exporter != "" {
		start, err = p.exported()
		return start, 0, err
	}
	game, root := asGame(root)
	if game == nil || len(p.Segments) == 0 {
		return root, 0, nil
	}
	value, _ := unwrap(root)
	if _, isField := child(value, p.Segments[0]); !isField {
		if game.load(); game.packages[p.Segments[0]].IsValid() {
			return game.packages[p.Segments[0]], 1, nil
		}
	}
	return root, 0, nil
}

// walk follows p's segments, from the one at index start, beginning at v.
func (p Path) walk(v reflect.Value, start int, varies bool, visit func(reflect.Value, int)) (reflect.Value, error) {
	for i := start; i < len(p.Segments); i++ {
		parent, behindInterface := unwrap(v)
		varies = varies || behindInterface
		if visit != nil {
			visit(parent, i)
		}
		var found bool
		if v, found = child(parent, p.Segments[i]); !found {
			miss := p.missAt(parent, i)
			miss.transient = miss.transient || varies
			return reflect.Value{}, miss
		}
	}
	return v, nil
}

// missAt is the error for a parent that lacks p's segment at index i.
func (p Path) missAt(parent reflect.Value, i int) *pathError {
	kind := parent.Kind()
	return &pathError{
		path:      p,
		noField:   kind == reflect.Struct,
		transient: kind == reflect.Invalid || kind == reflect.Slice || kind == reflect.Map,
		cause: func() string {
			where := p.prefix(i).String()
			if where == "." {
				where = "the root"
			}
			return where + " " + explainMiss(parent, p.Segments[i])
		},
	}
}

// child returns the field, element or map value that segment names.
func child(v reflect.Value, segment string) (reflect.Value, bool) {
	switch v.Kind() {
	case reflect.Struct:
		return structChild(v, segment)
	case reflect.Slice, reflect.Array:
		if i, err := strconv.Atoi(segment); err == nil && i >= 0 && i < v.Len() {
			return v.Index(i), true
		}
	case reflect.Map:
		if !hasNamedKeys(v) {
			if i, err := strconv.Atoi(segment); err == nil && i >= 0 && i < v.Len() {
				return sortedEntries(v)[i].asPair(), true
			}
		} else if key, ok := parseKey(segment, v.Type().Key()); ok {
			value := v.MapIndex(key)
			return value, value.IsValid()
		}
	default:
	}
	return reflect.Value{}, false
}

func structChild(v reflect.Value, segment string) (reflect.Value, bool) {
	s := shapeOf(v.Type())
	i := slices.IndexFunc(s.reachable, func(m member) bool { return m.name == segment })
	if i < 0 {
		i = slices.IndexFunc(s.reachable, func(m member) bool { return strings.EqualFold(m.name, segment) })
	}
	if i < 0 || s.opaque {
		return reflect.Value{}, false
	}
	return s.reachable[i].of(v), true
}

// of returns m's value in the struct v. A field promoted through a nil
// pointer reads as nil.
func (m member) of(v reflect.Value) reflect.Value {
	for _, i := range m.index {
		if v = reflect.Indirect(v); !v.IsValid() {
			break
		}
		v = fieldOf(v, i)
	}
	if m.variable {
		return v.Elem()
	}
	return v
}

// explainMiss says what v has, as it has no child named segment.
func explainMiss(v reflect.Value, segment string) string {
	var names []string
	switch {
	case !v.IsValid():
		return fmt.Sprintf("is nil, so it has no %q", segment)
	case v.Kind() == reflect.Struct && shapeOf(v.Type()).opaque:
		return fmt.Sprintf("is of type %s, whose insides (%q) are not the game's state", typeName(v.Type()), segment)
	case v.Kind() == reflect.Struct:
		for _, m := range shapeOf(v.Type()).members {
			names = append(names, m.name)
		}
		var promoted []string
		for _, m := range shapeOf(v.Type()).reachable {
			promoted = append(promoted, m.name)
		}
		return fmt.Sprintf("(%s) has no field %q; %s", typeName(v.Type()), segment, offer("fields", names)) + words.Hint(segment, promoted)
	case v.Kind() == reflect.Map && hasNamedKeys(v):
		for _, e := range sortedEntries(v) {
			names = append(names, e.name)
		}
		return fmt.Sprintf("has no key %q; %s", segment, offer("keys", names)) + words.Hint(segment, names)
	case v.Kind() == reflect.Map, v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
		if v.Len() == 0 {
			return fmt.Sprintf("has no element %q; it is empty", segment)
		}
		return fmt.Sprintf("has no element %q; its length is %d, so its indexes are 0 to %d", segment, v.Len(), v.Len()-1)
	}
	return fmt.Sprintf("is the %s %s, which has no %q", v.Type(), brief(v), segment)
}

func offer(noun string, names []string) string {
	if len(names) == 0 {
		return "it has no " + noun
	}
	return fmt.Sprintf("its %s are %s", noun, words.List(names))
}
