package state

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// pathError is a miss: it says where a path left the game's values.
type pathError struct {
	path Path
	// cause words the reason. It is called only when the message is needed, because a wait
	// meets the same miss on every tick, and listing a map's keys is costly.
	cause func() string
	// hint, if set, words a suggestion to end the message with.
	hint func() string
	// at is the index of the segment that was missing.
	at int
	// inBrackets is true if path is part of an index or a filter in another path.
	inBrackets bool
	// transient is true if a later tick might have the path: the miss was a nil, a short
	// list or a map's key, or it lay behind an interface.
	transient bool
	// noField is true if the miss was a struct without the field.
	noField bool
}

func (e *pathError) Error() string { return fmt.Sprintf("cannot read %s: %s", e.path, e.explain()) }

func (e *pathError) explain() string {
	if e.hint == nil {
		return e.cause()
	}
	return e.cause() + e.hint()
}

// suggestInstead adds the suggestion that other gives, if it is sure or the error has none.
func (e *pathError) suggestInstead(other func() (hint string, sure bool)) {
	own := e.hint
	e.hint = func() string {
		hint, sure := other()
		if sure || own == nil {
			return hint
		}
		return cmp.Or(own(), hint)
	}
}

func (e *pathError) Is(target error) bool { return target == ErrPathNotFound }

// asPathError returns the pathError in err's chain, or nil.
func asPathError(err error) *pathError {
	// Conditions come here for every element, and errors.As costs an allocation.
	if err == nil {
		return nil
	}
	var miss *pathError
	if !errors.As(err, &miss) {
		return nil
	}
	return miss
}

// isTransient reports whether err is for a path that a later tick might have.
func isTransient(err error) bool {
	miss := asPathError(err)
	return miss != nil && miss.transient
}

// freezeMessage words the cause of err, if it is a pathError, before the game moves on
// from the values that the cause describes.
func freezeMessage(err error) {
	miss := asPathError(err)
	if miss == nil {
		return
	}
	cause := miss.explain()
	miss.hint = nil
	miss.cause = func() string { return cause }
}

// missAt is the error for a parent that lacks p's segment at index i.
func (p Path) missAt(parent reflect.Value, i int) *pathError {
	if variables, ok := captured(parent); ok {
		miss := p.missAt(variables, i)
		// A later tick may have another function there.
		miss.transient = true
		return miss
	}
	miss := p.missBecause(parent, i, func() string { return explainMiss(parent, p.Segments[i]) })
	miss.hint = func() string { return fieldHint(parent, p.Segments[i]) }
	return miss
}

// missBecause is missAt with the words that follow the parent's path.
func (p Path) missBecause(parent reflect.Value, i int, explain func() string) *pathError {
	cause := func() string {
		where := p.prefix(i).String()
		if where == "." {
			where = "the root"
		}
		return where + " " + explain()
	}
	kind := parent.Kind()
	return &pathError{
		path:      p,
		cause:     cause,
		at:        i,
		transient: kind == reflect.Invalid || kind == reflect.Slice || kind == reflect.Map,
		noField:   kind == reflect.Struct,
	}
}

// explainMiss says what v has, as it has no child named segment.
func explainMiss(v reflect.Value, segment string) string {
	switch {
	case !v.IsValid():
		return fmt.Sprintf("is nil, so it has no %q", segment)
	case isOpaque(v):
		return fmt.Sprintf("is of type %s, whose insides (%q) are not the game's state", typeName(v.Type()), segment)
	case v.Kind() == reflect.Struct:
		return explainMissingField(v.Type(), segment)
	case hasNamedKeys(v):
		return explainMissingKey(v, segment)
	case isList(v) || v.Kind() == reflect.Map:
		return explainMissingElement(v.Len(), segment)
	}
	return fmt.Sprintf("is the %s %s, which has no %q", v.Type(), brief(v), segment)
}

func explainMissingField(t reflect.Type, segment string) string {
	fields := listNames("fields", memberNames(shapeOf(t).members))
	return fmt.Sprintf("(%s) has no field %q; %s", typeName(t), segment, fields)
}

func explainMissingKey(m reflect.Value, segment string) string {
	var keys []string
	for _, e := range sortedEntries(m) {
		keys = append(keys, e.name)
	}
	return fmt.Sprintf("has no key %q; %s%s", segment, listNames("keys", keys), words.DidYouMean(segment, keys))
}

func explainMissingElement(length int, segment string) string {
	if length == 0 {
		return fmt.Sprintf("has no element %q; it is empty", segment)
	}
	return fmt.Sprintf("has no element %q; its length is %d, so its indexes are 0 to %d", segment, length, length-1)
}

func listNames(noun string, names []string) string {
	if len(names) == 0 {
		return "it has no " + noun
	}
	return fmt.Sprintf("its %s are %s", noun, words.JoinNames(names))
}

// missFilter is for following one path in each element of a collection. Some elements may
// lack the path, being nil or of another type, and that is no error. But a field that none
// of them has is more likely misspelled.
type missFilter struct {
	// elements is the size of the collection.
	elements int
	// withoutField counts the elements so far that were structs without the field.
	withoutField int
}

// filter takes the error for one element, and returns nil if it is to be passed over.
func (f *missFilter) filter(err error) error {
	miss := asPathError(err)
	if miss == nil || !miss.transient {
		return err
	}
	if !miss.noField {
		return nil
	}
	f.withoutField++
	if f.withoutField == f.elements {
		return err
	}
	return nil
}
