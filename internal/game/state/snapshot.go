package state

import (
	"encoding/json"
	"reflect"
)

// Limits bound how much of a value a snapshot holds. What they cut is marked.
type Limits struct {
	// Depth is how many levels of nesting are opened; 0 means 64.
	Depth int
	// Items is how many elements of each list or map are shown. With 0, one
	// of up to 1,000 is shown whole, and a longer one by its first 100.
	Items int
	// Labels, if set, collects the labels of the values that are within the limits.
	Labels *Labels
	// Overview folds blobs and libraries' internals, and cuts strings short.
	Overview bool
}

// These apply where Limits has a 0.
const (
	defaultDepth = 64
	// A list or a map of over maxWholeItems elements is cut to sampleItems.
	maxWholeItems = 1000
	sampleItems   = 100
)

func (l Limits) maxDepth() int {
	if l.Depth == 0 {
		return defaultDepth
	}
	return l.Depth
}

// shown returns how many elements of a collection of this size to write.
func (l Limits) shown(size int) int {
	switch {
	case l.Items > 0:
		return min(size, l.Items)
	case size > maxWholeItems:
		return sampleItems
	}
	return size
}

// Snapshot returns the value at p, starting from root, as JSON. What JSON
// cannot hold becomes an object with one key that starts with "$". cut reports
// whether a limit left something out.
func (p Path) Snapshot(root any, limits Limits) (data json.RawMessage, cut bool, err error) {
	budget := defaultBudget
	if limits.Items > 0 {
		budget = maxBudget
	}
	w := writerAt(p, limits, budget)
	err = guard(func() error {
		v, err := p.resolveVisiting(root, w.addAncestor)
		if err != nil {
			return err
		}
		// A path may lead back to one of its own ancestors. That value was asked for, so it
		// is written out and not marked as a cycle.
		if id, ok := identify(unwrap(v)); ok {
			delete(w.open, id)
		}
		w.value(v, 0)
		return nil
	})
	if err != nil {
		return nil, false, err
	}
	return w.out, w.cut, nil
}

// Sample is Snapshot for a value that is read on many ticks: where the path is
// absent only for now, it gives null.
func (p Path) Sample(root any) (json.RawMessage, error) {
	data, _, err := p.Snapshot(root, Limits{})
	if isTransient(err) {
		return json.RawMessage("null"), nil
	}
	return data, err
}

// brief renders a value for a message.
func brief(v reflect.Value) string {
	const maxRunes = 200
	w := writer{limits: Limits{Depth: 2, Items: 5}, budget: 24}
	w.value(v, 0)
	runes := []rune(string(w.out))
	if len(runes) > maxRunes {
		return string(runes[:maxRunes]) + "…"
	}
	return string(w.out)
}
