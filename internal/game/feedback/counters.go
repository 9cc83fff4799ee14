package feedback

import (
	"bytes"
	"encoding/binary"
	"runtime/coverage"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// The toolchain's counter files have a file header; a segment header with the number
// of functions and the sizes of two tables; those tables; and for each function the
// number of its counters, its package, its own number and the counters, all as varints.
const (
	fileMagic      = "\x00cwm"
	fileVersion    = 1
	varintEncoding = 2

	versionOffset       = 4
	encodingOffset      = 24
	functionCountOffset = 32
	stringsSizeOffset   = 40
	argsSizeOffset      = 44
	tablesOffset        = 48
)

// A block's id has its package, its function and its own number, in that order.
const (
	packageShift  = 40
	functionShift = 20
)

// levelStarts has the count at which each level of a probe.Hit begins.
var levelStarts = [...]uint64{1, 2, 3, 4, 6, 8, 12, 16, 32, 128}

// levelsReached returns how many levels a count has reached.
func levelsReached(count uint64) uint8 {
	var levels uint8
	for _, start := range levelStarts {
		if count >= start {
			levels++
		}
	}
	return levels
}

// Counters reads the coverage counters of this process. The zero value is ready for
// use. It belongs to the game loop.
type Counters struct {
	// reported has, for each function, how many levels of each block have been reported.
	reported map[uint64][]uint8
	buffer   bytes.Buffer
	total    int64
}

// Total returns the sum of all the counters at the last read.
func (c *Counters) Total() int64 { return c.total }

// SinceLastRead returns the hits since its last call. A program that was not built for
// atomic coverage has none, nor has one whose counters are in a later format.
func (c *Counters) SinceLastRead() []probe.Hit {
	c.buffer.Reset()
	if err := coverage.WriteCounters(&c.buffer); err != nil {
		return nil
	}
	return c.newHits(c.buffer.Bytes())
}

// newHits returns the hits in a counter file that no earlier one had.
func (c *Counters) newHits(file []byte) []probe.Hit {
	if !isKnownFormat(file) {
		return nil
	}
	functionCount := binary.LittleEndian.Uint64(file[functionCountOffset:])
	stringsSize := int(binary.LittleEndian.Uint32(file[stringsSizeOffset:]))
	argsSize := int(binary.LittleEndian.Uint32(file[argsSizeOffset:]))
	start := min(len(file), tablesOffset+stringsSize+argsSize)
	numbers := varints(file[start:])

	if c.reported == nil {
		c.reported = map[uint64][]uint8{}
	}
	var hits []probe.Hit
	c.total = 0
	for range functionCount {
		blockCount := numbers.next()
		// Each counter takes a byte at least, which bounds what a damaged count can allocate.
		blockCount = min(blockCount, uint64(len(numbers)))
		packageID := numbers.next()
		functionID := numbers.next()
		function := packageID<<packageShift | functionID<<functionShift
		if c.reported[function] == nil {
			c.reported[function] = make([]uint8, blockCount)
		}
		reported := c.reported[function]
		for block := range reported {
			count := numbers.next()
			c.total += int64(count)
			reached := levelsReached(count)
			for level := reported[block]; level < reached; level++ {
				hits = append(hits, probe.HitOf(function|uint64(block), level))
			}
			reported[block] = max(reported[block], reached)
		}
	}
	return hits
}

func isKnownFormat(file []byte) bool {
	if len(file) < tablesOffset || !bytes.HasPrefix(file, []byte(fileMagic)) {
		return false
	}
	version := binary.LittleEndian.Uint32(file[versionOffset:])
	return version == fileVersion && file[encodingOffset] == varintEncoding
}

// varints is what is left to read of a list of numbers.
type varints []byte

// next returns the next number, or 0 if there is none.
func (v *varints) next() uint64 {
	value, size := binary.Uvarint(*v)
	*v = (*v)[max(size, 0):]
	return value
}
