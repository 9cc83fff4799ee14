// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package graphicscommand

// pilotTable gives things IDs from 1 on, and reuses the IDs of those that are removed.
type pilotTable[T any] struct {
	// items has the thing with an ID at that ID minus one.
	items   []*T
	freeIDs []int
}

func (t *pilotTable[T]) add(item *T) (id int) {
	if len(t.freeIDs) == 0 {
		t.items = append(t.items, item)
		return len(t.items)
	}
	last := len(t.freeIDs) - 1
	id = t.freeIDs[last]
	t.freeIDs = t.freeIDs[:last]
	t.items[id-1] = item
	return id
}

// get returns nil for the ID 0, which the engine passes for a source that is not used.
func (t *pilotTable[T]) get(id int) *T {
	if id == 0 {
		return nil
	}
	return t.items[id-1]
}

func (t *pilotTable[T]) remove(id int) *T {
	item := t.get(id)
	t.items[id-1] = nil
	t.freeIDs = append(t.freeIDs, id)
	return item
}
