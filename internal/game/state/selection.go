package state

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Selection picks from a list or a map.
type Selection struct {
	// Where, if set, is what an element must meet. Its paths start at the
	// element, or at the root if the element has no such field; "it" is the element.
	Where *Condition
	// Fields, if set, are the paths from each element to show or to sum up.
	Fields []Path
	// Offset is how many matches to pass over.
	Offset int
	// Limits says by Items how many matches to show, and by Depth how far to open each.
	Limits Limits
	// Stats asks for a summary of all the matches, in place of the elements.
	Stats bool
}

// Selected is what a Selection picked.
type Selected struct {
	// Value is a list, an object for a map that reads as one, or the summary.
	Value json.RawMessage
	// Keys has the index or key of each element shown.
	Keys []string
	// Total is the size of the collection, and Matched how many of its elements met Where.
	Total, Matched int
	// Cut is true if a limit left something out.
	Cut bool
}

// Select applies s to the list or map at p.
func (p Path) Select(root any, s Selection) (Selected, error) {
	var selected Selected
	err := guard(func() (err error) {
		selected, err = s.apply(root, p)
		return err
	})
	return selected, err
}

func (s Selection) apply(root any, p Path) (Selected, error) {
	found, err := p.resolve(root)
	if err != nil {
		return Selected{}, err
	}
	v := valueOf(found)
	if !v.isCollection() {
		return Selected{}, fmt.Errorf("%s is %s, not a list or a map", p, v)
	}
	return s.applyTo(root, p, v.composite)
}

// applyTo is apply for a list or a map that has been found at p.
func (s Selection) applyTo(root any, p Path, collection reflect.Value) (Selected, error) {
	keys, elements, err := s.filter(root, collection)
	if err != nil {
		return Selected{}, err
	}
	if err := s.checkFields(root, elements); err != nil {
		return Selected{}, err
	}

	w := writerAt(p, Limits{Depth: s.Limits.Depth, Labels: s.Limits.Labels}, maxBudget)
	w.root = root
	// The path has just been followed, so only the values on the way are of interest.
	_, _ = p.resolveVisiting(root, w.addAncestor)
	selected := Selected{Total: collection.Len(), Matched: len(elements)}
	if s.Stats {
		w.summary(elements, s.Fields)
	} else {
		first := min(s.Offset, len(keys))
		end := first + s.Limits.shown(len(keys)-first)
		selected.Keys = keys[first:end]
		w.cut = end < len(keys)
		w.rows(selected.Keys, elements[first:end], s.Fields, hasNamedKeys(collection))
	}
	selected.Value = w.out
	selected.Cut = w.cut
	return selected, nil
}

// filter returns the elements of a collection that meet s.Where, and the key of each.
func (s Selection) filter(root any, collection reflect.Value) (keys []string, elements []reflect.Value, err error) {
	var test *node
	if s.Where != nil {
		test = s.Where.root
	}
	e := evaluator{source: Source{Root: root}}
	passed, err := e.matching(collection, test)
	for _, next := range passed {
		keys = append(keys, next.segment)
		elements = append(elements, next.value)
	}
	return keys, elements, err
}

// checkFields returns the error for one of s.Fields that the elements cannot have.
func (s Selection) checkFields(root any, elements []reflect.Value) error {
	for _, field := range s.Fields {
		misses := missFilter{elements: len(elements)}
		for _, element := range elements {
			_, err := field.withinGame(root, element)
			if err == nil {
				break
			}
			if err := misses.filter(err); err != nil {
				return err
			}
		}
	}
	return nil
}

// rows writes elements as a list, or as an object under their keys.
func (w *writer) rows(keys []string, elements []reflect.Value, fields []Path, asObject bool) {
	opening, closing := "[", "]"
	if asObject {
		opening, closing = "{", "}"
	}
	w.raw(opening)
	for i, key := range keys {
		w.commaBefore(i)
		if asObject {
			w.key(key)
		}
		w.row(key, elements[i], fields)
	}
	w.raw(closing)
}

// row writes one element: whole, or as an object of the given fields.
func (w *writer) row(key string, element reflect.Value, fields []Path) {
	if fields == nil {
		w.child(key, element, 0)
		return
	}
	w.enter(key)
	held, behindInterface := unwrapNotingInterface(element)
	w.limits.Labels.note(w.at, held, behindInterface)
	w.object(len(fields), len(fields), 0, func(i int) (string, reflect.Value) {
		// An element that lacks the field shows null for it.
		v, _ := fields[i].withinGame(w.root, element)
		return fields[i].String(), v
	})
	w.leave()
}
