package renderqueue

import (
	"slices"
	"unsafe"
)

const (
	// wordSize is the bytes of a float32, a uint32 or a pixel.
	wordSize = 4
	// maxSpare is how many bytes of buffers are kept for reuse.
	maxSpare = 16 << 20
)

// buffer is a copy of what jobs were given, as the engine reuses its own slices.
// The draws that follow one SetVertices share a buffer.
type buffer struct {
	vertices []float32
	indices  []uint32
	uniforms []uint32
	pixels   []uint32
	// refs counts the jobs that use the buffer, and the queue if this is its current one.
	refs int
	// decoded is set for a buffer that was read from the backlog. Those come in all sizes, so they make poor spares.
	decoded bool
}

// size returns the bytes in use, except for the uniforms, which count with their jobs.
func (b *buffer) size() int {
	return wordSize * (len(b.vertices) + len(b.indices) + len(b.pixels))
}

// capacity returns about how many bytes it takes to keep the buffer as a spare.
func (b *buffer) capacity() int {
	return jobSize + wordSize*(cap(b.vertices)+cap(b.indices)+cap(b.uniforms)+cap(b.pixels))
}

// newBuffer returns an empty buffer that has one reference.
func (q *Queue) newBuffer() *buffer {
	n := len(q.spare)
	if n == 0 {
		return &buffer{refs: 1}
	}
	b := q.spare[n-1]
	q.spare = slices.Delete(q.spare, n-1, n)
	q.spareSize -= b.capacity()
	b.refs = 1
	return b
}

// unrefBuffer drops a reference to b. After the last one, b becomes a spare if there is room.
func (q *Queue) unrefBuffer(b *buffer) {
	b.refs--
	if b.refs > 0 {
		return
	}
	q.size -= b.size()
	if b.decoded || q.spareSize+b.capacity() > maxSpare {
		return
	}
	b.vertices = b.vertices[:0]
	b.indices = b.indices[:0]
	b.uniforms = b.uniforms[:0]
	b.pixels = b.pixels[:0]
	q.spare = append(q.spare, b)
	q.spareSize += b.capacity()
}

func (q *Queue) dropCurrent() {
	if q.current != nil {
		q.unrefBuffer(q.current)
		q.current = nil
	}
}

// view returns the memory of a slice as one of another type. Neither type may have
// pointers, and To must need no stricter alignment than From.
func view[To, From any](from []From) []To {
	var to To
	var one From
	length := uintptr(len(from)) * unsafe.Sizeof(one) / unsafe.Sizeof(to)
	return unsafe.Slice((*To)(unsafe.Pointer(unsafe.SliceData(from))), length)
}
