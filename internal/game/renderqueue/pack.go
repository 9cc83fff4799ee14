package renderqueue

import (
	"math/bits"
	"slices"
)

// This file compresses words by leaving out those that equal a reference. The standard
// library's fastest compressor would take several times as long as the tick that made them.

// groupSize is how many words share one mask, whose bits say which of them follow it.
const groupSize = 32

// pack appends the number of words, and then each group's mask and the words that differ from
// the reference. Past its end, the reference counts as zeros.
func pack(packed, words, reference []uint32) []uint32 {
	start := len(packed)
	worst := 1 + len(words) + (len(words)+groupSize-1)/groupSize
	packed = slices.Grow(packed, worst)[:start+worst]
	packed[start] = uint32(len(words))
	end := start + 1

	for first := 0; first < len(words); first += groupSize {
		group := words[first:min(first+groupSize, len(words))]
		mask := differences(group, reference[min(first, len(reference)):])
		packed[end] = mask
		end++
		for ; mask != 0; mask &= mask - 1 {
			packed[end] = group[bits.TrailingZeros32(mask)]
			end++
		}
	}
	return packed[:end]
}

// differences returns the mask of the words in a group that are not those of the reference.
func differences(group, reference []uint32) uint32 {
	if len(reference) < len(group) {
		var padded [groupSize]uint32
		copy(padded[:], reference)
		reference = padded[:]
	}
	reference = reference[:len(group)]
	// Comparing bytes takes many at a time, and most groups have not changed.
	if string(view[byte](group)) == string(view[byte](reference)) {
		return 0
	}
	var mask uint32
	for i := len(group) - 1; i >= 0; i-- {
		mask <<= 1
		if group[i] != reference[i] {
			mask |= 1
		}
	}
	return mask
}

// unpack undoes one pack, and returns the rest of the data too.
func unpack(packed, reference []uint32) (words, rest []uint32) {
	words = make([]uint32, packed[0])
	copy(words, reference)
	next := 1
	for first := 0; first < len(words); first += groupSize {
		mask := packed[next]
		next++
		for ; mask != 0; mask &= mask - 1 {
			words[first+bits.TrailingZeros32(mask)] = packed[next]
			next++
		}
	}
	return words, packed[next:]
}
