package state

import (
	"cmp"
	"reflect"
	"slices"
	"strconv"
)

// entry is a map's key with its value. A map whose keys are not strings or
// numbers reads as a list of these.
type entry struct {
	key, value reflect.Value
	name       string // The key as text, where the keys have names.
}

// pair is how a path or a condition sees an entry.
type pair struct{ key, value any }

func (e entry) asPair() reflect.Value {
	return reflect.ValueOf(&pair{e.key.Interface(), e.value.Interface()}).Elem()
}

// hasNamedKeys reports whether a map reads as a JSON object.
func hasNamedKeys(m reflect.Value) bool {
	key := reflect.Zero(m.Type().Key())
	return key.Kind() == reflect.String || key.CanInt() || key.CanUint() || key.CanFloat()
}

func keyName(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	n, _ := numberOf(key)
	return n.String()
}

// parseKey turns a path's segment into a key of type t.
func parseKey(segment string, t reflect.Type) (reflect.Value, bool) {
	key := reflect.New(t).Elem()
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

// orderLimits is how much of an entry is compared to place it in a list. It
// is small, and blind to maps, because every entry is rendered for the sort.
var orderLimits = Limits{Depth: 4, Items: 16}

// sortedEntries lists a map in an order that depends on its contents alone,
// never on addresses or on the runtime's hashing.
func sortedEntries(m reflect.Value) []entry {
	named := hasNamedKeys(m)
	entries := make([]entry, 0, m.Len())
	for it := m.MapRange(); it.Next(); {
		e := entry{key: it.Key(), value: it.Value()}
		if named {
			e.name = keyName(e.key)
		} else {
			w := writer{limits: orderLimits, budget: 64, skipMaps: true}
			w.value(e.key, 0)
			w.value(e.value, 0)
			e.name = string(w.out)
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		switch {
		case a.key.CanInt():
			return cmp.Compare(a.key.Int(), b.key.Int())
		case a.key.CanUint():
			return cmp.Compare(a.key.Uint(), b.key.Uint())
		case a.key.CanFloat():
			return cmp.Compare(a.key.Float(), b.key.Float())
		}
		return cmp.Compare(a.name, b.name)
	})
	return entries
}
