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
	s := search{text: strings.ToLower(text), limit: limit, seen: map[identity]bool{}}
	s.number, s.isNumber = parseNumber(s.text)
	err = guard(func() error {
		for i, start := range p.starts(root) {
			if v, err := start.resolve(reflect.ValueOf(root), nil); err == nil {
				s.look(place{start: &start, value: v}, false)
			} else if i == 0 {
				return settle(err)
			}
		}
		for next := 0; next < len(s.queue) && !s.cut; next++ {
			parent := s.queue[next]
			children(parent.value, func(name string, named bool, v reflect.Value) bool {
				s.look(place{parent: parent, name: name, value: v}, named)
				return !s.cut
			})
		}
		return nil
	})
	return s.matches, s.cut, err
}

// search goes through values breadth first.
type search struct {
	text     string
	number   number
	isNumber bool
	limit    int

	queue   []*place // The values that have others in them.
	seen    map[identity]bool
	looked  int
	matches []Match
	cut     bool
}

// place is a value with the way to it: a start, or a name in its parent.
type place struct {
	start  *Path
	parent *place
	name   string
	value  reflect.Value
}

func (pl place) path() Path {
	if pl.start != nil {
		return *pl.start
	}
	return pl.parent.path().child(pl.name)
}

// look checks one value. named is false if its name is only an index.
func (s *search) look(pl place, named bool) {
	v := valueOf(pl.value)
	order, ordered := v.number.compare(s.number)
	hit := named && strings.Contains(strings.ToLower(pl.name), s.text) ||
		v.kind == stringValue && strings.Contains(strings.ToLower(v.text), s.text) ||
		v.kind == numberValue && s.isNumber && ordered && order == 0 ||
		v.kind == boolValue && v.String() == s.text
	if s.looked++; s.looked > findBudget || hit && len(s.matches) == s.limit {
		s.cut = true
		return
	}
	if hit {
		w := writer{limits: Limits{Depth: 1, Items: 8}, budget: 16}
		w.value(pl.value, 0)
		s.matches = append(s.matches, Match{pl.path().String(), w.out})
	}
	if id, known := identify(v.composite); v.kind == compositeValue && (!known || !s.seen[id]) {
		s.seen[id] = true
		s.queue = append(s.queue, &place{pl.start, pl.parent, pl.name, v.composite})
	}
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
