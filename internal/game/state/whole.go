package state

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/registry"
)

// wholeDepth is as deep as Whole goes. encoding/json reads ten times that.
const wholeDepth = 1000

// Whole returns all that paths can reach, for comparing one run of a game with
// another. Its members are the root as "", each package, and each exporter as "@name".
//
// Unlike in a snapshot, a value that is reached twice is written once, a long
// run of numbers or a long string is a checksum, and an address is left out.
func (g *Game) Whole() json.RawMessage {
	w := writer{
		limits:   Limits{Depth: wholeDepth, Items: math.MaxInt32},
		budget:   maxBudget,
		abridger: &abridger{seen: map[identity]int{}},
	}
	w.raw("{")
	w.wholeMember("", g, Path{})
	for _, name := range g.Packages() {
		w.raw(",")
		w.wholeMember(name, g, Path{}.child(name))
	}
	for _, name := range registry.ExporterNames() {
		w.raw(",")
		w.wholeMember("@"+name, g, Path{Exporter: name})
	}
	w.raw("}")
	return w.out
}

// wholeMember writes the value at a path as a member of Whole. If it cannot be read, an
// "$error" marker takes the place of whatever was written of it.
func (w *writer) wholeMember(name string, g *Game, path Path) {
	w.key(name)
	start := len(w.out)
	err := guard(func() error {
		v, err := path.resolve(g)
		if err != nil {
			return err
		}
		w.value(v, 0)
		return nil
	})
	if err != nil {
		w.out = w.out[:start]
		w.marker("$error", err.Error())
	}
}

// abridger writes short forms of the values that Whole does not write out.
type abridger struct {
	// seen maps every value that has been written to its index in held.
	seen map[identity]int
	// held keeps those values alive, so that the address of a copy is not used again.
	held []reflect.Value
}

// abridge writes v's short form, and reports whether it has one.
func (a *abridger) abridge(w *writer, v reflect.Value) bool {
	if id, ok := identify(v); ok {
		if index, again := a.seen[id]; again {
			w.raw(`{"$same":` + strconv.Itoa(index) + "}")
			return true
		}
		a.seen[id] = len(a.held)
		a.held = append(a.held, v)
	}
	if v.Kind() == reflect.Uintptr {
		w.marker("$opaque", "uintptr")
		return true
	}
	if data, ok := bulkBytes(v); ok {
		w.marker("$checksum", fmt.Sprintf("%08x of %d", crc32.ChecksumIEEE(data), v.Len()))
		return true
	}
	return false
}

// bulkBytes returns the memory of a long string, or of a long list of numbers or booleans.
// It is not a copy, and must only be read.
func bulkBytes(v reflect.Value) (data []byte, ok bool) {
	if v.Kind() == reflect.String && v.Len() > maxWholeItems {
		return unsafe.Slice(unsafe.StringData(v.String()), v.Len()), true
	}
	if isList(v) && v.Len() > maxWholeItems && isNumberOrBool(v.Type().Elem().Kind()) {
		first := addressable(v).Index(0)
		size := v.Len() * int(first.Type().Size())
		return unsafe.Slice((*byte)(first.Addr().UnsafePointer()), size), true
	}
	return nil, false
}

// isNumberOrBool is false for a uintptr, as addresses differ from run to run.
func isNumberOrBool(kind reflect.Kind) bool {
	return kind >= reflect.Bool && kind <= reflect.Float64 && kind != reflect.Uintptr
}
