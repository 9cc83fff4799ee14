package state

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// A writer stops opening values after a budget of them. maxBudget is for a caller who
	// has asked for more than the usual.
	defaultBudget = 100_000
	maxBudget     = 2_000_000
	// maxBytes is the size of output at which it stops, whatever its budget.
	maxBytes = 32 << 20

	// A string of over maxWholeString bytes is cut to sampleString, unless Limits.Items
	// allows its length.
	maxWholeString = 64 << 10
	sampleString   = 1 << 10
)

// writer renders values as JSON.
type writer struct {
	limits Limits
	// budget is how many more values may be written before no more are opened.
	budget int
	// skipMaps shows each map by its size alone.
	skipMaps bool
	// comparing keeps apart values that a snapshot shows alike, and names every field.
	comparing bool
	// marksMaps tells a map from a struct.
	marksMaps bool
	// abridger is set only for Whole and unreadIn.
	abridger *abridger
	// heap has the integers that are left out as addresses.
	heap heapRange

	// root is set for a Selection, as the brackets in its fields may name what the root has.
	root any

	out []byte
	// cut is true once a limit has left something out.
	cut bool

	// inLibrary is true inside a library's struct that an overview has opened.
	inLibrary bool

	// at is the path of the value that is being written.
	at Path
	// open maps each value that is being written to the length of its path, which is how
	// a cycle is found and named. If open is nil, cycles end at the depth limit.
	open map[identity]int
}

// writerAt returns a writer that marks cycles, for the value at a path.
func writerAt(at Path, limits Limits, budget int) writer {
	// The writer pushes and pops segments in place, so it needs an array of its own.
	at.Segments = slices.Clone(at.Segments)
	return writer{
		limits: limits,
		budget: budget,
		at:     at,
		open:   map[identity]int{},
	}
}

// addAncestor counts what lies on the way to a value as open, so that a pointer
// back to the game is marked and does not drag all of it in.
func (w *writer) addAncestor(v reflect.Value, segments int) {
	if id, ok := identify(v); ok {
		w.open[id] = segments
	}
}

// value writes any value. depth is the number of levels that have been opened around it.
func (w *writer) value(v reflect.Value, depth int) {
	w.budget--
	w.makeRoom()
	v, behindInterface := unwrapNotingInterface(v)
	w.limits.Labels.note(w.at, v, behindInterface)
	if w.abridger != nil && w.abridger.abridge(w, v) {
		return
	}
	if w.heap.has(v) {
		w.address()
		return
	}
	if n, ok := numberOf(v); ok {
		w.number(n)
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
			w.text(v.String(), depth)
		}
	case reflect.Complex64, reflect.Complex128:
		w.marker("$complex", fmt.Sprint(v.Complex()))
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
		w.composite(v, depth, behindInterface)
	default:
		w.reference(v, depth)
	}
}

// makeRoom doubles a large output that is nearly full, as append would copy it for each quarter more.
func (w *writer) makeRoom() {
	const room = 1 << 10
	if len(w.out) > room && cap(w.out)-len(w.out) < room {
		w.out = slices.Grow(w.out, len(w.out))
	}
}

func (w *writer) number(n number) {
	if n.isFinite() {
		w.raw(n.String())
	} else {
		w.marker("$float", n.String())
	}
}

// text writes a string, or the start and the length of a long one.
func (w *writer) text(s string, depth int) {
	allowed := max(maxWholeString, w.limits.Items)
	sample := sampleString
	if w.limits.Overview && depth > 0 {
		allowed = maxOpenString
		sample = maxOpenString
	}
	if w.comparing && !utf8.ValidString(s) {
		// JSON would make all invalid bytes one character.
		w.marker("$bytes", strconv.Quote(s))
		return
	}
	if len(s) <= min(allowed, maxBytes) {
		w.quote(s)
		return
	}
	w.cut = true
	w.raw(`{"$string":{"start":`)
	w.quote(strings.ToValidUTF8(s[:sample], ""))
	w.raw(`,"length":` + strconv.Itoa(len(s)) + "}}")
}

// reference writes a func, a channel or a pointer that cannot be followed.
func (w *writer) reference(v reflect.Value, depth int) {
	w.noteIfUnread(v)
	variables, isClosure := captured(v)
	switch {
	case v.IsNil():
		w.raw("null")
	case isClosure:
		w.closure(funcName(v), variables, depth)
	case v.Kind() == reflect.Func:
		w.marker("$func", funcName(v))
	default:
		w.marker("$opaque", v.Type().String())
	}
}

// composite writes a struct, a list or a map, or the marker that says why it is not opened.
func (w *writer) composite(v reflect.Value, depth int, behindInterface bool) {
	if v.Type() == timeType {
		w.quote(formatTime(v))
		return
	}
	if isOpaque(v) {
		w.noteIfUnread(v)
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
	if w.fold(v, depth) {
		return
	}

	size := childCount(v)
	skipped := w.skipMaps && v.Kind() == reflect.Map
	overLimit := depth >= w.limits.maxDepth() || w.exhausted()
	switch {
	case size > 0 && (skipped || overLimit):
		w.unopened(v, size)
	case v.Kind() == reflect.Struct && w.comparing:
		w.allFields(v, depth, behindInterface)
	case v.Kind() == reflect.Struct:
		w.fields(v, depth)
	case v.Kind() == reflect.Map:
		w.entries(v, depth)
	default:
		w.list(size, depth, v.Index)
	}
}

func childCount(v reflect.Value) int {
	if v.Kind() == reflect.Struct {
		return len(shapeOf(v.Type()).members)
	}
	return v.Len()
}

func (w *writer) exhausted() bool { return w.budget <= 0 || len(w.out) >= maxBytes }

// fields writes a struct. Limits.Items does not apply to its fields.
func (w *writer) fields(v reflect.Value, depth int) {
	v = addressable(v)
	members := shapeOf(v.Type()).members
	w.object(len(members), len(members), depth, func(i int) (string, reflect.Value) {
		return members[i].name, members[i].of(v)
	})
}

// allFields writes every field whatever is left of the budget, so that a difference in a
// field that follows a huge one still has its name. withType adds the struct's type, as an
// interface may hold either of two types that have the same fields.
func (w *writer) allFields(v reflect.Value, depth int, withType bool) {
	v = addressable(v)
	members := shapeOf(v.Type()).members
	w.raw("{")
	for i, m := range members {
		w.commaBefore(i)
		w.key(m.name)
		if w.abridger == nil {
			w.child(m.name, m.of(v), depth)
			continue
		}
		w.comparedChild(m.name, m.slot(v), depth)
	}
	if withType {
		w.commaBefore(len(members))
		w.key("$type")
		w.quote(typeName(v.Type()))
	}
	w.raw("}")
}

// entries writes a map, as an object or as a list of pairs.
func (w *writer) entries(m reflect.Value, depth int) {
	if w.abridger == nil && hasNamedKeys(m) && m.Len() > maxOpenPairs && w.limits.shown(m.Len()) <= maxWholeItems {
		w.firstEntries(m, depth)
		return
	}
	entries, byAddress := w.heap.entries(m)
	size := len(entries)
	if byAddress || !hasNamedKeys(m) {
		w.list(size, depth, func(i int) reflect.Value { return entries[i].asPair() })
		return
	}
	start := len(w.out)
	w.object(size, w.limits.shown(size), depth, func(i int) (string, reflect.Value) {
		return entries[i].name, entries[i].value
	})
	if w.marksMaps {
		w.markMap(start)
	}
}

// markMap adds a last member to the object that has just been written, from start on.
func (w *writer) markMap(start int) {
	w.out = w.out[:len(w.out)-len("}")]
	if isEmpty := len(w.out) == start+len("{"); !isEmpty {
		w.raw(",")
	}
	w.key(statetree.MapMember)
	w.raw("true}")
}

// firstEntries writes the start of a large map with named keys, without sorting the rest.
func (w *writer) firstEntries(m reflect.Value, depth int) {
	entries := mapEntries(m)
	first := leastEntries(entries, w.limits.shown(len(entries)))
	w.object(len(entries), len(first), depth, func(i int) (string, reflect.Value) {
		return keyName(first[i].key), first[i].value
	})
}

// list writes as many of size elements as the limits allow, and a marker for the rest.
func (w *writer) list(size, depth int, element func(i int) reflect.Value) {
	shown := w.limits.shown(size)
	w.raw("[")
	for i := range size {
		w.commaBefore(i)
		if i == shown || w.exhausted() {
			w.restOfList(i, size, element)
			break
		}
		w.child(strconv.Itoa(i), element(i), depth)
	}
	w.raw("]")
}

// object writes the first shown of size members, and one that stands for the rest.
func (w *writer) object(size, shown, depth int, member func(i int) (string, reflect.Value)) {
	w.raw("{")
	for i := range size {
		w.commaBefore(i)
		if i == shown || w.exhausted() {
			w.restOfObject(i, size, member)
			break
		}
		name, v := member(i)
		w.key(name)
		w.child(name, v, depth)
	}
	w.raw("}")
}

// child writes a value that lies one segment below w.at. depth is that of its parent.
func (w *writer) child(segment string, v reflect.Value, depth int) {
	if w.abridger != nil {
		w.comparedChild(segment, slot{value: v}, depth)
		return
	}
	w.enter(segment)
	w.value(v, depth+1)
	w.leave()
}

// enter adds a segment to w.at, and leave takes it off again.
func (w *writer) enter(segment string) { w.at.Segments = append(w.at.Segments, segment) }

func (w *writer) leave() { w.at.Segments = w.at.Segments[:len(w.at.Segments)-1] }

// more writes the marker for n children that are left out.
func (w *writer) more(n int) {
	w.cut = true
	w.raw(`{"$more":` + strconv.Itoa(n) + "}")
}

// marker writes an object that stands for something that JSON cannot hold.
func (w *writer) marker(key, text string) {
	w.raw("{")
	w.key(key)
	w.quote(text)
	w.raw("}")
}

// commaBefore separates the element or member at index i from the one before it.
func (w *writer) commaBefore(i int) {
	if i > 0 {
		w.raw(",")
	}
}

// key starts a member of an object.
func (w *writer) key(name string) {
	w.quote(name)
	w.raw(":")
}

// quote writes a JSON string. Most are plain ASCII, and are spared the cost of encoding/json.
func (w *writer) quote(s string) {
	if strings.ContainsFunc(s, mayNeedEscape) {
		w.out = append(w.out, words.JSONOrNil(s)...)
		return
	}
	w.raw(`"`)
	w.raw(s)
	w.raw(`"`)
}

func mayNeedEscape(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }

func (w *writer) raw(s string) { w.out = append(w.out, s...) }
