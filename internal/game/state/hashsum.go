package state

import (
	"encoding/binary"
	"hash/crc32"
	"math/bits"
	"unsafe"
)

// sum is a running 64-bit hash, in the manner of wyhash. Unlike hash/maphash, it is the same in
// every process.
type sum uint64

// These are wyhash's constants: odd, and with half of their bits set.
const (
	emptySum   sum    = 0x2d358dccaa6c78a5
	multiplier uint64 = 0x8bb84b93962eacc9
	textSalt   uint64 = 0x4b33a62ed433d4a3
)

// maxMultipliedBytes is the length of the longest run of bytes that is hashed by multiplying. For a
// longer one the processor's CRC instructions are several times as fast.
const maxMultipliedBytes = 1000

func foldedProduct(a, b uint64) sum {
	high, low := bits.Mul64(a, b)
	return sum(high ^ low)
}

func (s sum) with(n uint64) sum { return foldedProduct(uint64(s)^n, multiplier) }

func (s sum) withText(text string) sum {
	return s.withBytes(unsafe.Slice(unsafe.StringData(text), len(text)))
}

func (s sum) withBytes(data []byte) sum {
	size := len(data)
	s = s.with(uint64(size))
	if size > maxMultipliedBytes {
		return s.with(uint64(crc32.ChecksumIEEE(data)))
	}
	le := binary.LittleEndian
	// The last two reads of each case may overlap, which is harmless as the size is in the sum.
	switch {
	case size > 16:
		for rest := data; len(rest) > 16; rest = rest[16:] {
			s = s.withPair(le.Uint64(rest), le.Uint64(rest[8:]))
		}
		return s.withPair(le.Uint64(data[size-16:]), le.Uint64(data[size-8:]))
	case size >= 8:
		return s.withPair(le.Uint64(data), le.Uint64(data[size-8:]))
	case size >= 4:
		return s.with(uint64(le.Uint32(data))<<32 | uint64(le.Uint32(data[size-4:])))
	case size > 0:
		return s.with(uint64(data[0])<<16 | uint64(data[size/2])<<8 | uint64(data[size-1]))
	}
	return s
}

func (s sum) withPair(a, b uint64) sum { return foldedProduct(a^textSalt, b^uint64(s)) }

// longTexts remembers the hashes of long strings, such as embedded files, as a string never changes.
// It holds on to each string, so no other can take its address.
type longTexts struct {
	// current has the strings that this hash has met, and previous those of the one before.
	current, previous map[textKey]sum
}

type textKey struct {
	data *byte
	size int
}

func (l *longTexts) hashOf(text string) sum {
	key := textKey{data: unsafe.StringData(text), size: len(text)}
	hash, known := l.current[key]
	if known {
		return hash
	}
	hash, known = l.previous[key]
	if !known {
		hash = emptySum.withText(text)
	}
	if l.current == nil {
		l.current = map[textKey]sum{}
	}
	l.current[key] = hash
	return hash
}

// sweep lets go of the strings that have not been met since the last sweep.
func (l *longTexts) sweep() {
	clear(l.previous)
	l.current, l.previous = l.previous, l.current
}
