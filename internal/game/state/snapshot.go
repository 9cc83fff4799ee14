package state

import (
	"encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Limits bound how much of a value a snapshot holds. What they cut is marked.
type Limits struct {
	// Depth is how many levels of nesting are opened; 0 means 64.
	Depth int
	// Items is how many elements of each list or map are shown. With 0, one
	// of up to 1,000 is shown whole, and a longer one by its first 100.
	Items int
}

const (
	defaultDepth = 64
	wholeItems   = 1000
	sampleItems  = 100

	// A snapshot stops opening values after this many, or at this size.
	defaultBudget = 100_000
	maxBudget     = 2_000_000
	maxBytes      = 32 << 20

	// A string over wholeString is cut to sampleString, unless Items allows it.
	wholeString  = 64 << 10
	sampleString = 1 << 10
)

// Snapshot returns the value at p, starting from root, as JSON. What JSON
// cannot hold becomes an object with one key that starts with "$". cut reports
// whether a limit left something out.
func (p Path) Snapshot(root any, limits Limits) (data json.RawMessage, cut bool, err error) {
	w := writer{limits: limits, budget: defaultBudget, at: Path{p.Exporter, slices.Clone(p.Segments)}, open: map[identity]int{}}
	if limits.Items > 0 {
		w.budget = maxBudget
	}
	err = guard(func() error {
		v, err := p.resolve(reflect.ValueOf(root), w.ancestor)
		if err != nil {
			return settle(err)
		}
		v, _ = unwrap(v)
		if id, ok := identify(v); ok {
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
	w := writer{limits: Limits{Depth: 2, Items: 5}, budget: 24}
	w.value(v, 0)
	if runes := []rune(string(w.out)); len(runes) > 200 {
		return string(runes[:200]) + "…"
	}
	return string(w.out)
}

// writer renders values as JSON.
type writer struct {
	limits   Limits
	budget   int
	skipMaps bool

	out []byte
	cut bool
	at  Path
	// open maps each value being written to the length of its path. Without
	// it, cycles end at the depth limit.
	open map[identity]int

	// These are for Whole: every value written so far, by its place in held.
	seen map[identity]int
	held []reflect.Value
}

// ancestor counts what lies on the way to a value as open, so that a pointer
// back to the game is marked and does not drag all of it in.
func (w *writer) ancestor(v reflect.Value, segments int) {
	if id, ok := identify(v); ok {
		w.open[id] = segments
	}
}

func (w *writer) value(v reflect.Value, depth int) {
	w.budget--
	v, _ = unwrap(v)
	if w.seen != nil && w.abridge(v) {
		return
	}
	if n, ok := numberOf(v); ok {
		if n.finite() {
			w.raw(n.String())
		} else {
			w.marker("$float", n.String())
		}
		return
	}
	switch v.Kind() {
	case reflect.Invalid:
		w.raw("null")
	case reflect.Bool:
		w.raw(strconv.FormatBool(v.Bool()))
	case reflect.String:
		if v.Type() == jsonNumberType && json.Valid([]byte(v.String())) {
			w.raw(v.String())
		} else {
			w.text(v.String())
		}
	case reflect.Complex64, reflect.Complex128:
		w.marker("$complex", fmt.Sprint(v.Complex()))
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		w.composite(v, depth)
	default:
		w.reference(v)
	}
}

// reference writes a func, a channel or a pointer that cannot be followed.
func (w *writer) reference(v reflect.Value) {
	switch {
	case v.IsNil():
		w.raw("null")
	case v.Kind() == reflect.Func:
		w.marker("$func", runtime.FuncForPC(v.Pointer()).Name())
	default:
		w.marker("$opaque", v.Type().String())
	}
}

func (w *writer) composite(v reflect.Value, depth int) {
	if v.Type() == timeType {
		t, _ := v.Interface().(time.Time)
		w.text(t.Format(time.RFC3339Nano))
		return
	}
	if v.Kind() == reflect.Struct && shapeOf(v.Type()).opaque {
		w.marker("$opaque", typeName(v.Type()))
		return
	}
	if id, ok := identify(v); ok && w.open != nil {
		if segments, isOpen := w.open[id]; isOpen {
			w.marker("$cycle", w.at.prefix(segments).String())
			return
		}
		w.open[id] = len(w.at.Segments)
		defer delete(w.open, id)
	}

	size := 0
	if v.Kind() == reflect.Struct {
		size = len(shapeOf(v.Type()).members)
	} else {
		size = v.Len()
	}
	maxDepth := w.limits.Depth
	if maxDepth == 0 {
		maxDepth = defaultDepth
	}
	if size > 0 && (depth >= maxDepth || w.spent() || w.skipMaps && v.Kind() == reflect.Map) {
		w.more(size)
		return
	}

	switch {
	case v.Kind() == reflect.Struct:
		v = addressable(v)
		members := shapeOf(v.Type()).members
		w.object(size, size, depth, func(i int) (string, reflect.Value) { return members[i].name, members[i].of(v) })
	case v.Kind() != reflect.Map:
		w.list(size, depth, v.Index)
	case hasNamedKeys(v):
		entries := sortedEntries(v)
		w.object(size, w.shown(size), depth, func(i int) (string, reflect.Value) { return entries[i].name, entries[i].value })
	default:
		entries := sortedEntries(v)
		w.list(size, depth, func(i int) reflect.Value { return entries[i].asPair() })
	}
}

func (w *writer) spent() bool { return w.budget <= 0 || len(w.out) >= maxBytes }

// shown returns how many elements of a collection of this size to write.
func (w *writer) shown(size int) int {
	switch {
	case w.limits.Items > 0:
		return min(size, w.limits.Items)
	case size > wholeItems:
		return sampleItems
	}
	return size
}

func (w *writer) list(size, depth int, element func(int) reflect.Value) {
	w.raw("[")
	for i, shown := 0, w.shown(size); i < size; i++ {
		if i > 0 {
			w.raw(",")
		}
		if i == shown || w.spent() {
			w.more(size - i)
			break
		}
		w.child(strconv.Itoa(i), element(i), depth)
	}
	w.raw("]")
}

func (w *writer) object(size, shown, depth int, member func(int) (string, reflect.Value)) {
	w.raw("{")
	for i := range size {
		if i > 0 {
			w.raw(",")
		}
		if i == shown || w.spent() {
			w.cut = true
			w.raw(`"$more":` + strconv.Itoa(size-i))
			break
		}
		name, v := member(i)
		w.quote(name)
		w.raw(":")
		w.child(name, v, depth)
	}
	w.raw("}")
}

func (w *writer) child(segment string, v reflect.Value, depth int) {
	w.at.Segments = append(w.at.Segments, segment)
	w.value(v, depth+1)
	w.at.Segments = w.at.Segments[:len(w.at.Segments)-1]
}

func (w *writer) text(s string) {
	if len(s) <= min(max(wholeString, w.limits.Items), maxBytes) {
		w.quote(s)
		return
	}
	w.cut = true
	w.raw(`{"$string":{"start":`)
	w.quote(strings.ToValidUTF8(s[:sampleString], ""))
	w.raw(`,"length":` + strconv.Itoa(len(s)) + "}}")
}

func (w *writer) more(n int) {
	w.cut = true
	w.raw(`{"$more":` + strconv.Itoa(n) + "}")
}

func (w *writer) marker(key, text string) {
	w.raw(`{"` + key + `":`)
	w.quote(text)
	w.raw("}")
}

func (w *writer) raw(s string) { w.out = append(w.out, s...) }

func (w *writer) quote(s string) {
	if !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		w.out = append(append(append(w.out, '"'), s...), '"')
		return
	}
	w.out = append(w.out, words.MustJSON(s)...)
}
