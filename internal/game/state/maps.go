package state

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

// A map whose keys are strings or numbers reads as a JSON object. Any other map reads as
// a list of pairs, in the order of sortedEntries.

// entry is a map's key with its value.
type entry struct {
	key, value reflect.Value
	// name is the key as text. In a map without named keys it is the text that is sorted by.
	name string
}

// pair is how a path or a condition sees an entry of a map without named keys.
type pair struct{ key, value any }

var pairType = reflect.TypeFor[pair]()

func (e entry) asPair() reflect.Value {
	p := &pair{key: e.key.Interface(), value: e.value.Interface()}
	return reflect.ValueOf(p).Elem()
}

// hasNamedKeys reports whether v is a map that reads as a JSON object.
func hasNamedKeys(v reflect.Value) bool {
	if v.Kind() != reflect.Map {
		return false
	}
	key := reflect.Zero(v.Type().Key())
	return key.Kind() == reflect.String || key.CanInt() || key.CanUint() || key.CanFloat()
}

// keyName returns a key of a map with named keys as text.
func keyName(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	n, _ := numberOf(key)
	return n.String()
}

// parseKey turns a path's segment into a key of type t, which is a string or a number.
func parseKey(segment string, t reflect.Type) (key reflect.Value, ok bool) {
	key = newValue(t)
	switch {
	case key.CanInt():
		n, err := strconv.ParseInt(segment, 10, t.Bits())
		key.SetInt(n)
		return key, err == nil
	case key.CanUint():
		n, err := strconv.ParseUint(segment, 10, t.Bits())
		key.SetUint(n)
		return key, err == nil
	case key.CanFloat():
		n, err := strconv.ParseFloat(segment, t.Bits())
		key.SetFloat(n)
		return key, err == nil
	}
	key.SetString(segment)
	return key, true
}

// sortedEntries lists a map in an order that depends on its contents alone,
// never on addresses or on the runtime's hashing.
func sortedEntries(m reflect.Value) []entry {
	named := hasNamedKeys(m)
	entries := mapEntries(m)
	for i, e := range entries {
		if named {
			entries[i].name = keyName(e.key)
		} else {
			entries[i].name = e.sortText(heapRange{})
		}
	}
	slices.SortFunc(entries, compareEntries)
	return entries
}

// leastEntries returns the count entries, of a map with named keys, that sortedEntries would put first.
func leastEntries(entries []entry, count int) []entry {
	least := make([]entry, 0, count+1)
	for _, e := range entries {
		if e.key.Kind() == reflect.String {
			e.name = e.key.String()
		}
		if len(least) == count && compareEntries(e, least[count-1]) >= 0 {
			continue
		}
		i, _ := slices.BinarySearchFunc(least, e, compareEntries)
		least = slices.Insert(least, i, e)
		least = least[:min(len(least), count)]
	}
	return least
}

// sortText renders enough of an entry to place it in a list. The limits are small, and
// maps are skipped, because every entry is rendered for each sort. It leaves out heap's addresses.
func (e entry) sortText(heap heapRange) string {
	w := writer{
		limits:   Limits{Depth: 4, Items: 16},
		budget:   64,
		skipMaps: true,
		heap:     heap,
	}
	w.value(e.key, 0)
	w.value(e.value, 0)
	return string(w.out)
}

func compareEntries(a, b entry) int {
	switch {
	case a.key.CanInt():
		return cmp.Compare(a.key.Int(), b.key.Int())
	case a.key.CanUint():
		return cmp.Compare(a.key.Uint(), b.key.Uint())
	case a.key.CanFloat():
		return cmp.Compare(a.key.Float(), b.key.Float())
	}
	return cmp.Compare(a.name, b.name)
}
