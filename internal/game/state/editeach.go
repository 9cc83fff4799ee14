package state

import "reflect"

// This file is the editor's part in following a path that has computed segments. All of them are
// worked out while the edit is planned, and so see the game as it was before the first write.

// descendEach is descendInto for each child that the selector at index i picks. Branching here, and not
// at the root, lets all the writes under a map's value go into one copy of it.
func (e *editor) descendEach(parent reflect.Value, i int, plan planFunc) error {
	whole := e.path
	defer func() { e.path = whole }()
	chosen, err := e.choose(whole, parent, i)
	if err != nil {
		return err
	}
	for _, next := range chosen {
		e.path = whole.withSegment(i, next.segment)
		if err := e.descendInto(parent, i, plan); err != nil {
			return err
		}
	}
	return nil
}

// choose is the evaluator's, and notes a [*] that picks nothing for checkTargets.
func (e *editor) choose(p Path, parent reflect.Value, i int) ([]item, error) {
	chosen, err := e.scope.choose(p, parent, i)
	if err == nil && len(chosen) == 0 && e.noneChosen == nil {
		e.noneChosen = p.noMatchAt(parent, i)
	}
	return chosen, err
}

// checkTargets returns an error if a [*] has left the edit with nothing to change. One empty list among
// several, as in rooms[*].enemies[*], is no error.
func (e *editor) checkTargets() error {
	if e.noneChosen != nil && e.targets == 0 {
		return e.noneChosen
	}
	return nil
}

// mapKey returns the key that a path's segment names in a map. If the map has named keys, it need not
// have that one. Any other map is sorted only once, however many of its entries are changed.
func (e *editor) mapKey(m reflect.Value, segment string) (key reflect.Value, ok bool) {
	if hasNamedKeys(m) {
		return parseKey(segment, m.Type().Key())
	}
	entries, sorted := e.sortedMaps[m.UnsafePointer()]
	if !sorted {
		entries = sortedEntries(m)
		e.sortedMaps[m.UnsafePointer()] = entries
	}
	i, ok := parseIndex(segment, len(entries))
	if !ok {
		return reflect.Value{}, false
	}
	return entries[i].key, true
}

// under returns p with the segments that parent, which was a prefix of p, has had worked out.
func (p Path) under(parent Path) Path {
	for i, segment := range parent.Segments {
		if p.selector(i) != nil {
			p = p.withSegment(i, segment)
		}
	}
	return p
}
