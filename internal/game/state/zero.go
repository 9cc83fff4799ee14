package state

import (
	"bytes"
	"unsafe"
)

// A large list is often a buffer or a grid that is mostly unused. It is read in chunks, as it is far
// quicker to see that one is all zero than to go through its elements.

// chunkSize is the most bytes that a chunk has.
const chunkSize = 2048

var zeroChunk [chunkSize]byte

// chunkLength returns how many elements of some size a chunk has. It is 0 if they do not fit in one.
func chunkLength(size uintptr) int {
	if size == 0 {
		return 0
	}
	return int(chunkSize / size)
}

// isZeroChunk reports whether the chunk at an address, which has elements of some size, is all zero.
func isZeroChunk(at unsafe.Pointer, size uintptr) bool {
	used := chunkSize - chunkSize%size
	return bytes.Equal(unsafe.Slice((*byte)(at), used), zeroChunk[:used])
}
