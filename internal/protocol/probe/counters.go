package probe

import (
	"bytes"
	"encoding/binary"
	"runtime/coverage"
)

// Hit is a block of code with roughly how often it has run: 1, 2, 3, 4 to 5, 6 to 7,
// 8 to 11, 12 to 15, 16 to 31, 32 to 127, or more. It is the same in every run of one build.
type Hit uint64

const levelBits = 4

// Block returns what the hits of one block have in common.
func (h Hit) Block() uint64 { return uint64(h) >> levelBits }

func levelOf(count uint64) (level uint8) {
	for _, from := range [...]uint64{1, 2, 3, 4, 6, 8, 12, 16, 32, 128} {
		if count >= from {
			level++
		}
	}
	return level
}

// Counters reads the coverage counters of this process. The zero value is ready for use.
type Counters struct {
	levels map[uint64][]uint8 // By function.
	buffer bytes.Buffer
}

// News returns the hits since its last call. A program that was not built for
// atomic coverage has none, nor has one whose counters are in a later format.
//
// The format is that of the toolchain's counter files: a header of 32 bytes; the
// number of functions, and the sizes of two tables; those tables; and for each
// function the number of its counters, its package, its own number and the
// counters, all as varints.
func (c *Counters) News() (hits []Hit) {
	const headerSize, segmentSize, varints = 32, 16, 2
	c.buffer.Reset()
	if coverage.WriteCounters(&c.buffer) != nil || c.buffer.Len() < headerSize+segmentSize {
		return nil
	}
	data, le := c.buffer.Bytes(), binary.LittleEndian
	if string(data[:4]) != "\x00cwm" || le.Uint32(data[4:]) != 1 || data[24] != varints {
		return nil
	}
	functions := le.Uint64(data[headerSize:])
	data = data[min(len(data), headerSize+segmentSize+int(le.Uint32(data[headerSize+8:]))+int(le.Uint32(data[headerSize+12:]))):]
	next := func() uint64 {
		value, size := binary.Uvarint(data)
		data = data[max(size, 0):]
		return value
	}
	if c.levels == nil {
		c.levels = map[uint64][]uint8{}
	}
	for range functions {
		n := min(next(), uint64(len(data)))
		function := next()<<40 | next()<<20
		if c.levels[function] == nil {
			c.levels[function] = make([]uint8, n)
		}
		for i, was := range c.levels[function] {
			level := levelOf(next())
			for ; was < level; was++ {
				hits = append(hits, Hit((function|uint64(i))<<levelBits|uint64(was)))
			}
			c.levels[function][i] = was
		}
	}
	return hits
}
