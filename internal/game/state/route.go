package state

import (
	"fmt"
	"reflect"
	"strconv"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
)

// This file finds the memory behind a path, for a watchpoint. It relies on these layouts: a string
// and a slice start with an address and a length, an interface is a type and an address, and a
// map points to its number of entries.

const pointerSize = unsafe.Sizeof(uintptr(0))

// mapElement returns the address of a map's element, or nil. Package reflect gives only copies.
// The runtime promises to keep this function, as widely used libraries link to it.
//
//go:linkname mapElement reflect.mapaccess
func mapElement(mapType, m, key unsafe.Pointer) unsafe.Pointer

// LostSegment returns the index of the segment at which a path led nowhere, or -1 for any other error or nil.
func LostSegment(err error) int {
	if miss := asPathError(err); miss != nil && !miss.inBrackets {
		return miss.at
	}
	return -1
}

// Route returns the words that lead to the value at p. It goes on past a nil pointer or the end of
// a slice, so that the value is found once it is there. lost is the index of a segment that is
// about to lead nowhere, or -1.
func (p Path) Route(root any, lost int) (watched.Route, error) {
	if p.PicksMany() {
		return watched.Route{}, fmt.Errorf("%s names many values; ask about one of them", p)
	}
	r := router{evaluator: evaluator{source: Source{Root: root}}, path: p, lost: lost}
	if p.hasSelector(0, expr.CallSelector) {
		call := p.selector(0).Node
		if call.Args[0].Kind != expr.PathNode || Path(call.Args[0].Path).PicksMany() {
			return watched.Route{}, fmt.Errorf("%s is computed, and is not one of the game's values", p)
		}
		r.path = Path(call.Args[0].Path)
		r.function = call.Name
		r.lost = -1
	}
	if r.path.Exporter != "" && isComputed(r.path.Exporter) {
		return watched.Route{}, fmt.Errorf("the exporter %q is a function; ask about what it reads", r.path.Exporter)
	}
	if err := guard(r.follow); err != nil {
		return watched.Route{}, err
	}
	for i, word := range r.route.Words {
		if word.Role == watched.Value && !r.route.Short {
			r.route.Words[i].Path = p.String()
		}
	}
	return r.route, nil
}

// router builds a route.
type router struct {
	evaluator evaluator
	path      Path
	// function is "len" or "type" if that is asked of path.
	function string
	lost     int

	route watched.Route
	// depth is how many segments have been followed.
	depth int
	// base and size are the memory that the last pointer leads to.
	base, size uintptr
}

func (r *router) follow() error {
	v, first, err := r.path.origin(r.evaluator.source.Root)
	if err != nil {
		return err
	}
	if r.isConstant(v, first) {
		r.route.Constant = true
		return nil
	}
	for r.depth = first; r.depth < len(r.path.Segments); r.depth++ {
		v = r.step(r.unwrap(v))
		if !v.IsValid() {
			r.route.Short = true
			r.endAtLastWord()
			return nil
		}
	}
	r.end(r.unwrap(v))
	return nil
}

// isConstant reports whether the path leads nowhere from its start, and names a constant instead.
func (r *router) isConstant(start reflect.Value, first int) bool {
	if _, err := r.evaluator.walk(r.path, start, first, nil); err == nil {
		return false
	}
	constant, _ := r.path.constant(r.evaluator.source.Root)
	return constant.IsValid()
}

// add adds the word at an offset in v, and reports whether v has an address for that.
func (r *router) add(v reflect.Value, offset, size uintptr, role watched.Role, operand uint64) bool {
	if !v.CanAddr() {
		return false
	}
	address := v.UnsafeAddr() + offset
	relative := address >= r.base && address < r.base+r.size
	if relative {
		address -= r.base
	}
	r.route.Words = append(r.route.Words, watched.Word{
		Path:     r.path.prefix(r.depth).String(),
		Role:     role,
		Address:  uint64(address),
		Relative: relative,
		Size:     int(size),
		Operand:  operand,
	})
	return true
}

// pin adds the word at an offset in v, which must stay as it is.
func (r *router) pin(v reflect.Value, offset uintptr) {
	if v.CanAddr() {
		content := *(*uintptr)(unsafe.Add(v.Addr().UnsafePointer(), offset))
		r.add(v, offset, pointerSize, watched.Pin, uint64(content))
	}
}

// through adds the pointer at an offset in v, which leads to target, and returns target.
func (r *router) through(v reflect.Value, offset uintptr, target reflect.Value) reflect.Value {
	if r.add(v, offset, pointerSize, watched.Pointer, 0) {
		r.base = target.UnsafeAddr()
		r.size = target.Type().Size()
	}
	return target
}

// pointee returns what an address has, or a stand-in with the same layout if that is nil.
func pointee(t reflect.Type, address unsafe.Pointer) reflect.Value {
	if address == nil {
		return newValue(t)
	}
	return reflect.NewAt(t, address).Elem()
}

// unwrap is the package's unwrap, and adds the words that it passes.
func (r *router) unwrap(v reflect.Value) reflect.Value {
	for range maxIndirections {
		typed := typedPointer(v)
		switch {
		case typed.Kind() == reflect.Pointer:
			v = r.through(v, 0, pointee(typed.Type().Elem(), typed.UnsafePointer()))
		case v.Kind() == reflect.Interface:
			v = r.openInterface(v)
		case isReadableReflectValue(v):
			v, _ = reflectedValue(v)
		case isAtomic(v) && v.CanAddr():
			// Each type of sync/atomic starts with what it holds.
			v = pointee(loadAtomic(v).Type(), v.Addr().UnsafePointer())
		default:
			return v
		}
	}
	return v
}

func (r *router) openInterface(v reflect.Value) reflect.Value {
	r.pin(v, 0)
	if v.IsNil() || !v.CanAddr() {
		return v.Elem()
	}
	held := v.Elem().Type()
	data := unsafe.Add(v.Addr().UnsafePointer(), pointerSize)
	if isHeldDirectly(held) {
		return pointee(held, data)
	}
	return r.through(v, pointerSize, pointee(held, *(*unsafe.Pointer)(data)))
}

// isHeldDirectly reports whether an interface holds a value of this type itself, and not its address.
func isHeldDirectly(t reflect.Type) bool {
	zero := reflect.Zero(t).Interface()
	return (*interfaceWords)(unsafe.Pointer(&zero)).data == nil
}

// step follows the next segment. It returns the zero Value where the route must stop.
func (r *router) step(parent reflect.Value) reflect.Value {
	segment := r.path.Segments[r.depth]
	if r.path.selector(r.depth) != nil {
		chosen, err := r.evaluator.choose(r.path, parent, r.depth)
		if err != nil {
			r.addLength(parent)
			return reflect.Value{}
		}
		segment = chosen[0].segment
	}
	switch parent.Kind() {
	case reflect.Slice:
		return r.stepIntoSlice(parent, segment)
	case reflect.Map:
		return r.stepIntoMap(parent, segment)
	case reflect.Func:
		r.pin(parent, 0)
	default:
	}
	next, _ := child(parent, segment)
	return next
}

func (r *router) stepIntoSlice(slice reflect.Value, segment string) reflect.Value {
	index, err := strconv.Atoi(segment)
	if err != nil {
		return reflect.Value{}
	}
	if index < 0 {
		// With another length, this would be another element.
		r.pin(slice, pointerSize)
		index += slice.Len()
	} else {
		r.add(slice, pointerSize, pointerSize, watched.Length, uint64(index))
	}
	if index < 0 {
		return reflect.Value{}
	}
	element := newValue(slice.Type().Elem())
	if index < slice.Len() {
		element = slice.Index(index)
	}
	if r.add(slice, 0, pointerSize, watched.Pointer, 0) {
		before := uintptr(index) * element.Type().Size()
		r.base = element.UnsafeAddr() - before
		r.size = before + element.Type().Size()
	}
	return element
}

func (r *router) stepIntoMap(m reflect.Value, segment string) reflect.Value {
	key, ok := (&editor{sortedMaps: map[unsafe.Pointer][]entry{}}).mapKey(m, segment)
	var element unsafe.Pointer
	if ok && r.depth != r.lost {
		keyAddress := addressable(key).Addr().UnsafePointer()
		useMap(m, func(m reflect.Value) { element = mapElement(typeAddress(m.Type()), m.UnsafePointer(), keyAddress) })
	}
	// A path sees an entry of a map without named keys as a pair, of which only the value is ever written.
	next := r.depth + 1
	toValue := next < len(r.path.Segments) && r.path.Segments[next] == "value"
	if element == nil || (!hasNamedKeys(m) && !toValue) {
		r.addLength(m)
		return reflect.Value{}
	}
	r.pin(m, 0)
	if !hasNamedKeys(m) {
		r.depth++
	}
	return pointee(m.Type().Elem(), element)
}

// addLength adds the length of a string, a slice or a map as the value, and reports whether there is one.
func (r *router) addLength(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.String, reflect.Slice:
		return r.add(v, pointerSize, pointerSize, watched.Value, 0)
	case reflect.Map:
		count := r.through(v, 0, pointee(reflect.TypeFor[int](), v.UnsafePointer()))
		return r.add(count, 0, pointerSize, watched.Value, 0)
	default:
		return false
	}
}

// end adds the words of the value itself.
func (r *router) end(v reflect.Value) {
	format := formatOf(v)
	switch {
	case r.function == "len" && r.addLength(v):
		r.route.Format = watched.Signed
	case r.function != "" || !v.CanAddr():
		r.endAtLastWord()
	case format == watched.Text:
		r.add(v, 0, pointerSize, watched.Value, 0)
		r.addLength(v)
		r.route.Format = format
	case format != "":
		r.add(v, 0, v.Type().Size(), watched.Value, 0)
		r.route.Format = format
	case r.addLength(v):
	case v.Kind() == reflect.Array, v.Kind() == reflect.Struct && !isOpaque(v) && v.Type() != timeType:
		// A change inside would have been asked about by its own path, so all of the value is replaced.
		r.endAtLastWord()
	default:
		r.addFirstWords(v)
	}
}

// addFirstWords is for a value that is not looked into, such as a time or a func.
func (r *router) addFirstWords(v reflect.Value) {
	size := uintptr(v.Type().Align())
	for offset := uintptr(0); offset < min(v.Type().Size(), 2*size); offset += size {
		r.add(v, offset, size, watched.Value, 0)
	}
}

// endAtLastWord takes the last pointer, length or type to be the value.
func (r *router) endAtLastWord() {
	if count := len(r.route.Words); count > 0 {
		r.route.Words[count-1].Role = watched.Value
	}
}

func formatOf(v reflect.Value) watched.Format {
	switch {
	case v.CanInt():
		return watched.Signed
	case v.CanUint():
		return watched.Unsigned
	case v.CanFloat():
		return watched.Float
	case v.Kind() == reflect.Bool:
		return watched.Bool
	case v.Kind() == reflect.String:
		return watched.Text
	}
	return ""
}
