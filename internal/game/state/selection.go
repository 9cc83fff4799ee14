package state

import (
	"encoding/json"
	"errors"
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
	// Offset is how many matches to pass over, and Limits.Items how many to show.
	Offset int
	Limits Limits
	// Stats asks for a summary of all the matches, in place of the elements.
	Stats bool
}

// Selected is what a Selection picked.
type Selected struct {
	// Value is a list, an object for a map that reads as one, or the summary.
	Value json.RawMessage
	// Keys has the index or key of each element shown.
	Keys           []string
	Total, Matched int
	Cut            bool
}

// Select applies s to the list or map at p.
func (p Path) Select(root any, s Selection) (out Selected, err error) {
	err = guard(func() error {
		collection, err := p.resolve(reflect.ValueOf(root), nil)
		if err != nil {
			return settle(err)
		}
		v := valueOf(collection)
		if !v.isCollection() {
			return fmt.Errorf("%s is %s, not a list or a map", p, v)
		}
		keys, elements, err := s.filter(root, v.composite)
		if err == nil {
			err = s.checkFields(elements)
		}
		if err != nil {
			return settle(err)
		}
		out.Total, out.Matched = v.composite.Len(), len(elements)
		w := writer{limits: Limits{Depth: s.Limits.Depth}, budget: maxBudget, at: p.child(""), open: map[identity]int{}}
		w.at.Segments = w.at.Segments[:len(p.Segments)]
		_, _ = p.resolve(reflect.ValueOf(root), w.ancestor) // It has just succeeded.
		if s.Stats {
			w.summary(elements, s.Fields)
		} else {
			first := min(s.Offset, len(keys))
			shown := (&writer{limits: s.Limits}).shown(len(keys) - first)
			out.Keys, w.cut = keys[first:first+shown], first+shown < len(keys)
			w.rows(out.Keys, elements[first:], s.Fields, v.composite.Kind() == reflect.Map && hasNamedKeys(v.composite))
		}
		out.Value, out.Cut = w.out, w.cut
		return nil
	})
	return out, err
}

func (s Selection) filter(root any, collection reflect.Value) (keys []string, elements []reflect.Value, err error) {
	e := evaluator{root: reflect.ValueOf(root), inLoop: true, bareFields: true}
	tally := misses{of: collection.Len()}
	children(collection, func(key string, _ bool, element reflect.Value) bool {
		passed := true
		if s.Where != nil {
			e.element = element
			passed, err = e.truth(s.Where.root)
			passed, err = passed && err == nil, tally.excuse(err)
		}
		if passed {
			keys, elements = append(keys, key), append(elements, element)
		}
		return err == nil
	})
	return keys, elements, err
}

// misses excuses the elements of a collection that lack a path, being nil or of
// another type. But a field that none has is more likely misspelled.
type misses struct{ of, noField int }

func (m *misses) excuse(err error) error {
	if !isTransient(err) {
		return err
	}
	var miss *pathError
	if errors.As(err, &miss) && miss.noField {
		if m.noField++; m.noField == m.of {
			return err
		}
	}
	return nil
}

func (s Selection) checkFields(elements []reflect.Value) error {
	for _, field := range s.Fields {
		tally := misses{of: len(elements)}
		for _, element := range elements {
			_, err := field.walk(element, 0, false, nil)
			if err == nil {
				break
			}
			if err := tally.excuse(err); err != nil {
				return err
			}
		}
	}
	return nil
}

// rows writes one element for each key, whole or as the given fields.
func (w *writer) rows(keys []string, elements []reflect.Value, fields []Path, asObject bool) {
	brackets := map[bool]string{false: "[]", true: "{}"}[asObject]
	w.raw(brackets[:1])
	for i, key := range keys {
		if i > 0 {
			w.raw(",")
		}
		if asObject {
			w.quote(key)
			w.raw(":")
		}
		if fields == nil {
			w.child(key, elements[i], 0)
			continue
		}
		w.at.Segments = append(w.at.Segments, key)
		w.object(len(fields), len(fields), 0, func(f int) (string, reflect.Value) {
			v, _ := fields[f].walk(elements[i], 0, false, nil) // An element without it shows null.
			return fields[f].String(), v
		})
		w.at.Segments = w.at.Segments[:len(w.at.Segments)-1]
	}
	w.raw(brackets[1:])
}
