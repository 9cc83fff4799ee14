package state

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"strconv"
	"unsafe"
)

// wholeDepth is as deep as Whole goes. encoding/json reads ten times that.
const wholeDepth = 1000

// Whole returns all that paths can reach, for comparing one run of a game with
// another. Its members are the root as "", each package, and each exporter as "@name".
//
// Unlike in a snapshot, a value that is reached twice is written once, a long
// run of numbers or a long string is a checksum, and an address is left out.
func (g *Game) Whole() json.RawMessage {
	w := writer{limits: Limits{Depth: wholeDepth, Items: math.MaxInt32}, budget: maxBudget, seen: map[identity]int{}}
	member := func(name string, root func() (reflect.Value, error)) {
		w.quote(name)
		w.raw(":")
		start := len(w.out)
		if err := guard(func() error {
			v, err := root()
			if err == nil {
				w.value(v, 0)
			}
			return err
		}); err != nil {
			w.out = w.out[:start]
			w.marker("$error", err.Error())
		}
		w.raw(",")
	}
	w.raw("{")
	member("", func() (reflect.Value, error) { return reflect.ValueOf(g.Value), nil })
	for _, name := range g.Packages() {
		member(name, func() (reflect.Value, error) { return g.packages[name], nil })
	}
	for _, name := range Exporters() {
		member("@"+name, Path{Exporter: name}.exported)
	}
	w.out[len(w.out)-1] = '}'
	return w.out
}

// abridge writes v, for Whole, if it is one of those that are not written out.
func (w *writer) abridge(v reflect.Value) bool {
	checksum := func(data []byte) { w.marker("$checksum", fmt.Sprintf("%08x of %d", crc32.ChecksumIEEE(data), v.Len())) }
	if id, ok := identify(v); ok {
		if n, again := w.seen[id]; again {
			w.raw(`{"$same":` + strconv.Itoa(n) + "}")
			return true
		}
		// Holding on to it keeps a copy's address from being used again.
		w.seen[id], w.held = len(w.held), append(w.held, v)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Uintptr:
		w.marker("$opaque", "uintptr")
	case kind == reflect.String && v.Len() > wholeItems:
		checksum(unsafe.Slice(unsafe.StringData(v.String()), v.Len()))
	case (kind == reflect.Slice || kind == reflect.Array) && v.Len() > wholeItems && isNumeric(v.Type().Elem()):
		first := addressable(v).Index(0)
		checksum(unsafe.Slice((*byte)(first.Addr().UnsafePointer()), v.Len()*int(first.Type().Size())))
	default:
		return false
	}
	return true
}

func isNumeric(t reflect.Type) bool {
	return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Float64 && t.Kind() != reflect.Uintptr
}
