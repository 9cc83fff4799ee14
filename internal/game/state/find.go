package state

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// findBudget is how many values a search looks at.
const findBudget = 2_000_000

// Match is a value that a search found.
type Match = expr.Match

// Find searches under p for names that contain text, strings that contain it
// and other values that equal it, all ignoring case. From the root of a Game it
// also searches the package variables and the exporters. It returns up to
// limit matches, shortest paths first, and whether there may be more.
func (p Path) Find(root any, text string, limit int) (matches []Match, cut bool, err error) {
	s := search{text: strings.ToLower(text), limit: limit}
	s.number, s.isNumber = parseNumber(s.text)
	cut, err = p.explore(root, s.look)
	return s.matches, cut, err
}

// EachOpaque shows visit the pointers to what is not opened, such as the engine's
// images, under all of a game's roots. Shorter paths come first.
func EachOpaque(root any, visit func(path Path, pointer any)) {
	// What cannot be read has no path.
	_, _ = Path{}.explore(root, func(pl place, v value, _ bool) bool {
		if c := v.composite; c.Kind() == reflect.Struct && c.CanAddr() && shapeOf(c.Type()).opaque {
			visit(pl.path(), c.Addr().Interface())
		}
		return true
	})
}

// explore goes through the values under p breadth first, until look returns false
// or the budget is spent, which cut reports. named is false for an index.
func (p Path) explore(root any, look func(pl place, v value, named bool) bool) (cut bool, err error) {
	var queue []*place // The values that have others in them.
	seen, looked := map[identity]bool{}, 0
	step := func(pl place, named bool) {
		v := valueOf(pl.value)
		if looked++; looked > findBudget || !look(pl, v, named) {
			cut = true
		} else if id, known := identify(v.composite); v.kind == compositeValue && (!known || !seen[id]) {
			seen[id] = true
			queue = append(queue, &place{pl.start, pl.parent, pl.name, v.composite})
		}
	}
	err = guard(func() error {
		for i, start := range p.starts(root) {
			if v, err := start.resolve(reflect.ValueOf(root), nil); err == nil {
				step(place{start: &start, value: v}, false)
			} else if i == 0 {
				return settle(err)
			}
		}
		for next := 0; next < len(queue) && !cut; next++ {
			parent := queue[next]
			children(parent.value, func(name string, named bool, v reflect.Value) bool {
				step(place{parent: parent, name: name, value: v}, named)
				return !cut
			})
		}
		return nil
	})
	return cut, err
}

// search is what Find is after, and has found.
type search struct {
	text     string
	number   number
	isNumber bool
	limit    int
	matches  []Match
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

// look checks one value, and returns false for a match that there is no room for.
func (s *search) look(pl place, v value, named bool) bool {
	order, ordered := v.number.compare(s.number)
	hit := named && strings.Contains(strings.ToLower(pl.name), s.text) ||
		v.kind == stringValue && strings.Contains(strings.ToLower(v.text), s.text) ||
		v.kind == numberValue && s.isNumber && ordered && order == 0 ||
		v.kind == boolValue && v.String() == s.text
	if hit && len(s.matches) == s.limit {
		return false
	}
	if hit {
		w := writer{limits: Limits{Depth: 1, Items: 8}, budget: 16}
		w.value(pl.value, 0)
		s.matches = append(s.matches, Match{Path: pl.path().String(), Value: w.out})
	}
	return true
}

// starts returns p and, if it is the root of a Game, the other roots.
func (p Path) starts(root any) []Path {
	starts := []Path{p}
	if g, ok := root.(*Game); ok && p.Exporter == "" && len(p.Segments) == 0 {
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
