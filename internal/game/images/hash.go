package images

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"math/bits"
	"unsafe"
)

// Hash stands for all the commands that have led to an image's pixels, including those on the
// images that were drawn onto it. On one renderer, equal hashes mean equal pixels. The zero
// value is a transparent image.
type Hash uint64

// Command is one draw, with all that decides its pixels.
type Command struct {
	Sources       [4]Hash
	SourceRegions [4]image.Rectangle
	Clip          image.Rectangle
	// Shader identifies the shader's source code.
	Shader [16]byte
	// Style encodes the blend, the fill rule and the like.
	Style    uint64
	Vertices []float32
	Indices  []uint32
	Uniforms []uint32
}

// castagnoli is the polynomial that processors have an instruction for.
var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// Drawn returns the hash of an image after a draw.
func (h Hash) Drawn(c *Command) Hash {
	for i, source := range c.Sources {
		if !c.SourceRegions[i].Empty() {
			h = h.with(uint64(source)).withRegion(c.SourceRegions[i])
		}
	}
	h = h.withRegion(c.Clip)
	h = h.with(binary.LittleEndian.Uint64(c.Shader[:]))
	h = h.with(c.Style)
	h = h.withBytes(bytesOf(c.Vertices))
	h = h.withBytes(bytesOf(c.Indices))
	return h.withBytes(bytesOf(c.Uniforms))
}

// Written returns the hash of an image after a region has been given these pixels.
func (h Hash) Written(region image.Rectangle, pixels []byte) Hash {
	return h.withRegion(region).withBytes(pixels)
}

// Sized returns a hash that also stands for the image's size.
func (h Hash) Sized(size image.Point) Hash { return h.withRegion(image.Rectangle{Max: size}) }

func (h Hash) withRegion(r image.Rectangle) Hash {
	return h.with(pair(r.Min.X, r.Min.Y)).with(pair(r.Max.X, r.Max.Y))
}

func (h Hash) withBytes(data []byte) Hash {
	if len(data) == 0 {
		return h
	}
	return h.with(uint64(len(data))<<32 | uint64(crc32.Checksum(data, castagnoli)))
}

// with mixes in one word. For a given word it maps no two hashes to the same, so a difference is never lost.
func (h Hash) with(word uint64) Hash {
	const oddMultiplier = 0x9e3779b97f4a7c15
	mixed := (uint64(h) ^ word) * oddMultiplier
	return Hash(bits.RotateLeft64(mixed, 29) + 1)
}

func pair(a, b int) uint64 { return uint64(uint32(a))<<32 | uint64(uint32(b)) }

func bytesOf[T float32 | uint32](words []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words))
}
