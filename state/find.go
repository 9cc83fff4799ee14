package state

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// findBudget is how many values a search looks at.
const findBudget = 2_000_000

// Match is a value that a search found.
type Match struct {
	Path  string          `json:"path"`
	Value json.RawMessage `json:"value"`
}

// Find searches under p for names that contain text, strings that contain it
// and other values that equal it, all ignoring case. From the root of a Game it
// also searches the package variables and the exporters. It returns up to
// limit matches, shortest paths first, and whether there may be more.
func (p Path) Find(root any, text string, limit int) (matches []Match, cut bool, err error) {
	type place struct {
		parent *place
		at     Path // For a start; the rest have a segment.
		name   string
		named  bool // name is not an index.
		value  reflect.Value
	}
	var pathOf func(*place) Path
	pathOf = func(pl *place) Path {
		if pl.parent == nil {
			return pl.at
		}
		return pathOf(pl.parent).child(pl.name)
	}
	text = strings.ToLower(text)
	wanted, isNumber := parseNumber(text)
	hit := func(pl *place, v value) bool {
		if pl.named && strings.Contains(strings.ToLower(pl.name), text) {
			return true
		}
		order, ordered := v.number.compare(wanted)
		return v.kind == stringValue && strings.Contains(strings.ToLower(v.text), text) ||
			v.kind == numberValue && isNumber && ordered && order == 0 || v.kind == boolValue && v.String() == text
	}

	err = guard(func() error {
		var queue []*place
		for i, start := range p.starts(root) {
			if v, err := start.resolve(reflect.ValueOf(root), nil); err == nil {
				queue = append(queue, &place{at: start, value: v})
			} else if i == 0 {
				return settle(err)
			}
		}
		seen := map[identity]bool{}
		for next := 0; next < len(queue); next++ {
			pl := queue[next]
			v, _ := unwrap(pl.value)
			if hit(pl, valueOf(v)) {
				if len(matches) == limit {
					cut = true
					break
				}
				w := writer{limits: Limits{Depth: 1, Items: 8}, budget: 16}
				w.value(v, 0)
				matches = append(matches, Match{pathOf(pl).String(), w.out})
			}
			if id, ok := identify(v); ok {
				if seen[id] {
					continue
				}
				seen[id] = true
			}
			children(v, func(name string, named bool, value reflect.Value) bool {
				queue, cut = append(queue, &place{parent: pl, name: name, named: named, value: value}), cut || len(queue) >= findBudget
				return len(queue) < findBudget
			})
		}
		return nil
	})
	return matches, cut, err
}

// starts returns p and, if it is the root of a Game, the other roots.
func (p Path) starts(root any) []Path {
	starts := []Path{p}
	if g, ok := root.(*Game); ok && p.exporter == "" && len(p.segments) == 0 {
		for _, name := range g.Packages() {
			starts = append(starts, p.child(name))
		}
		for _, name := range Exporters() {
			starts = append(starts, p.In(name))
		}
	}
	return starts
}

// children visits the fields, elements or entries of v in order, until visit
// returns false. named is false for an index.
func children(v reflect.Value, visit func(name string, named bool, value reflect.Value) bool) {
	more := true
	switch v.Kind() {
	case reflect.Struct:
		if s := shapeOf(v.Type()); !s.opaque {
			v = addressable(v)
			for i := 0; i < len(s.members) && more; i++ {
				more = visit(s.members[i].name, v.Type() != reflect.TypeFor[pair](), s.members[i].of(v))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; i < v.Len() && more; i++ {
			more = visit(strconv.Itoa(i), false, v.Index(i))
		}
	case reflect.Map:
		entries, named := sortedEntries(v), hasNamedKeys(v)
		for i := 0; i < len(entries) && more; i++ {
			if named {
				more = visit(entries[i].name, true, entries[i].value)
			} else {
				more = visit(strconv.Itoa(i), false, entries[i].asPair())
			}
		}
	default:
	}
}
