package state

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"
)

const wordSize = 8

// anyAddress is hashed in place of an integer that holds an address. It is a number that no game is likely to have.
const anyAddress = 0x4d5a2da51de1aa47

// word is up to eight bytes of a value that are hashed at once. They hold numbers and booleans.
type word struct {
	offset uintptr
	// keep has the bits that count. The others are padding, or belong to another kind of field.
	keep uint64
	// signs has the sign bit of each float in the word, and fractions the bits of its fraction.
	signs, fractions uint64
	// mayBeAddress is true if the word is one integer.
	mayBeAddress bool
}

// withScalar adds a number or a boolean to the words of a value of some size. Scalars must be added
// in the order of their offsets.
func withScalar(words []word, valueSize, offset uintptr, scalar reflect.Type) []word {
	size := scalar.Size()
	if len(words) == 0 || offset+size > words[len(words)-1].offset+wordSize {
		// A word must not reach past the value's end.
		lastStart := max(valueSize, wordSize) - wordSize
		words = append(words, word{offset: min(offset, lastStart)})
	}
	w := &words[len(words)-1]
	shift := 8 * (offset - w.offset)
	w.keep |= math.MaxUint64 >> (64 - 8*size) << shift
	switch scalar.Kind() {
	case reflect.Float32:
		w.signs |= 1 << 31 << shift
		w.fractions |= (1<<23 - 1) << shift
	case reflect.Float64:
		w.signs = 1 << 63
		w.fractions = 1<<52 - 1
	default:
		w.mayBeAddress = size == wordSize
	}
	return words
}

// withWords adds the words of count values to a sum, and reports whether any was an address. Most of the
// time for a large state is spent here, so it calls nothing that is not inlined.
func (s sum) withWords(p *plan, at unsafe.Pointer, count int, heap heapRange) (_ sum, hasAddress bool) {
	// Two sums take turns, so that the processor can multiply for both at once.
	other := emptySum
	size := p.size
	end := uintptr(count) * size
	for i := range p.words {
		w := &p.words[i]
		for offset := w.offset; offset < end; offset += size {
			bits := readWord(unsafe.Add(at, offset), size) & w.keep
			if w.mayBeAddress {
				if heap.hasInteger(bits) {
					hasAddress = true
					bits = anyAddress
				}
			} else if w.nans(bits) != 0 {
				bits = w.withOneNaN(bits)
			}
			next := s.with(bits)
			s = other
			other = next
		}
	}
	return s.with(0).with(uint64(other)), hasAddress
}

// nans returns the sign bit of each float that is a NaN. Only in a NaN does adding the largest
// fraction carry into the sign.
func (w *word) nans(bits uint64) uint64 { return (bits&^w.signs + w.fractions) & w.signs }

// withOneNaN sets all the bits of each NaN, as Whole writes every NaN alike.
func (w *word) withOneNaN(bits uint64) uint64 {
	if w.fractions == 1<<52-1 {
		return math.MaxUint64
	}
	return bits | w.nans(bits)>>31*math.MaxUint32
}

// readWord reads the word at an address in a value of some size.
func readWord(at unsafe.Pointer, valueSize uintptr) uint64 {
	if valueSize >= wordSize {
		return binary.LittleEndian.Uint64((*[wordSize]byte)(at)[:])
	}
	if valueSize == 4 {
		return uint64(binary.LittleEndian.Uint32((*[4]byte)(at)[:]))
	}
	var bits uint64
	for i := range valueSize {
		bits |= uint64(*(*byte)(unsafe.Add(at, i))) << (8 * i)
	}
	return bits
}
