package state

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"reflect"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// digestBuffer is how many bytes a digest gathers before it adds them to its checksum.
const digestBuffer = 4 << 10

// digest reduces values of any size and depth to one checksum, which does not depend on their
// addresses. It queues what a reference leads to, so a long chain needs no deep stack, and it
// keeps nothing of a value but a record of each reference.
type digest struct {
	// visited numbers the references. Its held values are also the queue.
	visited *visited
	// opened is how many of those values need no more work.
	opened int
	// withAddresses includes each uintptr, for a comparison within one process.
	withAddresses bool
	// heap has the integers that are left out as addresses.
	heap heapRange
	// onUnread is told the kind of each value whose contents cannot be read.
	onUnread func(kind string)

	sum    uint32
	buffer []byte
	// keepsInput leaves all the bytes in the buffer, and makes no checksum.
	keepsInput bool
	// zeroChunks has the bytes that a chunk of zero elements adds, by their type.
	zeroChunks map[reflect.Type][]byte
}

// checksumOf returns the checksum of all that can be read of v, for use within this process.
func checksumOf(v reflect.Value) string {
	d := digest{visited: newVisited(), withAddresses: true, onUnread: func(string) {}}
	d.add(v)
	return d.finish()
}

// finish goes through the queue, and returns the checksum.
func (d *digest) finish() string {
	for ; d.opened < len(d.visited.held); d.opened++ {
		d.open(d.visited.held[d.opened])
	}
	d.flush()
	return fmt.Sprintf("%08x", d.sum)
}

// add takes in v itself, and queues whatever it refers to.
func (d *digest) add(v reflect.Value) {
	v = typedPointer(v)
	d.number(uint64(v.Kind()))
	switch v.Kind() {
	case reflect.Invalid:
	case reflect.Pointer:
		d.addPointer(v)
	case reflect.Interface:
		d.addInterface(v)
	case reflect.Map, reflect.Slice:
		d.number(uint64(v.Len()))
		if id, ok := identify(v); ok {
			d.refer(id, v)
		}
	case reflect.Struct, reflect.Array:
		d.open(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		d.addReference(v)
	default:
		d.addScalar(v)
	}
}

func (d *digest) addPointer(v reflect.Value) {
	d.truth(v.IsNil())
	// Values of no size may or may not share an address.
	if !v.IsNil() && v.Type().Elem().Size() > 0 {
		d.refer(identity{addr: v.Pointer(), typ: typeAddress(v.Type().Elem())}, v.Elem())
	}
}

func (d *digest) addInterface(v reflect.Value) {
	d.truth(v.IsNil())
	if v.IsNil() {
		return
	}
	inner := v.Elem()
	d.text(inner.Type().String())
	if inner.Kind() != reflect.Struct && inner.Kind() != reflect.Array {
		d.add(inner)
		return
	}
	// Structs that hold each other by value in interfaces form chains too. An interface's second
	// word tells them apart, and the length tells that word from a pointer to the same type.
	words := (*[2]uintptr)(addressable(v).Addr().UnsafePointer())
	d.refer(identity{addr: words[1], typ: typeAddress(inner.Type()), length: -1}, inner)
}

// refer takes in the number of a referenced value, which is queued if it is new.
func (d *digest) refer(id identity, target reflect.Value) {
	label, _ := d.visited.visit(id, target)
	d.number(uint64(label))
}

// addReference takes in a func, a channel or an unsafe pointer.
func (d *digest) addReference(v reflect.Value) {
	d.truth(v.IsNil())
	if v.Kind() == reflect.Func && !v.IsNil() {
		d.text(funcName(v))
	}
	if variables, ok := captured(v); ok {
		d.addPointer(variables.Addr())
	}
	d.noteIfUnread(v)
}

func (d *digest) noteIfUnread(v reflect.Value) {
	if kind, unread := unreadKind(v); unread {
		d.onUnread(kind)
	}
}

func (d *digest) addScalar(v reflect.Value) {
	switch {
	case v.Kind() == reflect.Uintptr && !d.withAddresses:
		d.noteIfUnread(v)
	case d.heap.has(v):
		d.onUnread(addressKind)
	case v.CanInt():
		d.number(uint64(v.Int()))
	case v.CanUint():
		d.number(v.Uint())
	case v.CanFloat():
		d.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		d.number(math.Float64bits(real(v.Complex())))
		d.number(math.Float64bits(imag(v.Complex())))
	case v.Kind() == reflect.Bool:
		d.truth(v.Bool())
	default:
		d.text(v.String())
	}
}

// open takes in the children of v, or v itself if it is of a kind that has none.
func (d *digest) open(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		d.openStruct(v)
	case reflect.Slice, reflect.Array:
		d.openList(v)
	case reflect.Map:
		d.number(uint64(v.Len()))
		entries, _ := d.heap.entries(v)
		for _, e := range entries {
			d.add(e.key)
			d.add(e.value)
		}
	default:
		d.add(v)
	}
}

func (d *digest) openStruct(v reflect.Value) {
	s := shapeOf(v.Type())
	switch {
	case s.atomic:
		d.add(loadAtomic(v))
	case v.Type() == timeType:
		d.text(formatTime(v))
	case isReadableReflectValue(v):
		inner, _ := reflectedValue(v)
		if inner.CanAddr() {
			// The value may hold v, and as a pointer it is opened only once.
			inner = inner.Addr()
		}
		d.add(inner)
	case s.opaque:
		d.noteIfUnread(v)
	default:
		v = addressable(v)
		for _, m := range s.members {
			d.add(m.of(v))
		}
	}
}

func (d *digest) openList(v reflect.Value) {
	d.number(uint64(v.Len()))
	if data, ok := bulkBytes(v); ok {
		d.bytes(data)
		return
	}
	size := v.Type().Elem().Size()
	count := chunkLength(size)
	for i := 0; i < v.Len(); {
		isChunk := count > 0 && i%count == 0 && i+count <= v.Len() && v.Index(i).CanAddr()
		if isChunk && isZeroChunk(v.Index(i).Addr().UnsafePointer(), size) && d.addZeroChunk(v.Index(i), count) {
			i += count
			continue
		}
		d.add(v.Index(i))
		i++
	}
}

// addZeroChunk takes in count elements that are all zero, given the first, with the same result as add.
// It does nothing and returns false if such elements add more than bytes.
func (d *digest) addZeroChunk(first reflect.Value, count int) bool {
	input, known := d.zeroChunks[first.Type()]
	if !known {
		isPlain := true
		one := digest{visited: newVisited(), withAddresses: d.withAddresses, keepsInput: true}
		one.onUnread = func(string) { isPlain = false }
		one.add(first)
		if isPlain && len(one.visited.held) == 0 {
			input = bytes.Repeat(one.buffer, count)
		}
		if d.zeroChunks == nil {
			d.zeroChunks = map[reflect.Type][]byte{}
		}
		d.zeroChunks[first.Type()] = input
	}
	d.bytes(input)
	return input != nil
}

func (d *digest) truth(b bool) {
	if b {
		d.number(1)
	} else {
		d.number(0)
	}
}

func (d *digest) text(s string) {
	d.number(uint64(len(s)))
	d.bytes(unsafe.Slice(unsafe.StringData(s), len(s)))
}

func (d *digest) number(n uint64) {
	d.buffer = binary.LittleEndian.AppendUint64(d.buffer, n)
	if len(d.buffer) >= digestBuffer && !d.keepsInput {
		d.flush()
	}
}

func (d *digest) bytes(data []byte) {
	if d.keepsInput {
		d.buffer = append(d.buffer, data...)
		return
	}
	d.flush()
	d.sum = crc32.Update(d.sum, crc32.IEEETable, data)
}

func (d *digest) flush() {
	d.sum = crc32.Update(d.sum, crc32.IEEETable, d.buffer)
	d.buffer = d.buffer[:0]
}

// visited labels values as they are first reached.
type visited struct {
	labels map[identity]statetree.Label
	// next is the label for the next new value. Those after it count up from there.
	next statetree.Label
	// held keeps the values alive, so that the address of a copy is not used again.
	held []reflect.Value
}

func newVisited() *visited { return &visited{labels: map[identity]statetree.Label{}} }

// visit returns the label of a value, and whether it had one already.
func (s *visited) visit(id identity, v reflect.Value) (label statetree.Label, again bool) {
	label, again = s.labels[id]
	if !again {
		label = s.next
		s.next++
		s.labels[id] = label
		s.held = append(s.held, v)
	}
	return label, again
}
