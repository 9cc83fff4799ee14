// Package watched describes the memory that a watchpoint on a state path must watch, and reads it.
package watched

import (
	"encoding/binary"
	"encoding/json"
	"io"
	"math"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxText is how many bytes of a string are read.
const maxText = 200

// Route is the words of memory that lead to a value, the outermost first, and then the value's own.
// With it, another process can find the value again after a pointer on the way has changed.
type Route struct {
	Words  []Word `json:"words"`
	Format Format `json:"format,omitempty"`
	// Short is true if the route stops before the value, at what decides whether there is one,
	// such as the size of a map that lacks the key.
	Short bool `json:"short,omitempty"`
	// Constant is true if the path names a constant, which has no words.
	Constant bool `json:"constant,omitempty"`
}

// Word is 1, 2, 4 or 8 aligned bytes.
type Word struct {
	// Path names what the word is part of.
	Path string `json:"path"`
	Role Role   `json:"role"`
	// Address is from what the last Pointer holds, if Relative is set.
	Address  uint64 `json:"address"`
	Relative bool   `json:"relative,omitempty"`
	Size     int    `json:"size"`
	// Operand is what a Length or a Pin is compared with.
	Operand uint64 `json:"operand,omitempty"`
}

// Role is what a word does in a route.
type Role string

// The roles.
const (
	// Pointer leads on. There is no value while it is nil.
	Pointer Role = "pointer"
	// Length is a slice's. There is no value unless it is above Operand.
	Length Role = "length"
	// Pin must equal Operand for the rest of the route to hold, as an interface's type must.
	Pin Role = "pin"
	// Value is the value, or a part of it.
	Value Role = "value"
)

// Format says how a value's words are read. The zero Format is for a value that is not shown.
type Format string

// The formats. Text has two words, the address and then the length, and the others have one.
const (
	Signed   Format = "signed"
	Unsigned Format = "unsigned"
	Float    Format = "float"
	Bool     Format = "bool"
	Text     Format = "text"
)

// Reading is a route at one moment.
type Reading struct {
	// Addresses and Contents are those of the words, as far as the route could be followed.
	Addresses, Contents []uint64
	// Astray is true if the route no longer holds, so that nothing is known of the value.
	Astray bool
	// Value is nil if there is none, or if it has no Format.
	Value json.RawMessage
}

// Read follows the route through a process's memory.
func (r Route) Read(memory io.ReaderAt) Reading {
	var reading Reading
	var base uint64
	for _, word := range r.Words {
		address := word.Address
		if word.Relative {
			address += base
		}
		content, ok := ReadWord(memory, address, word.Size)
		if !ok {
			reading.Astray = true
			return reading
		}
		reading.Addresses = append(reading.Addresses, address)
		reading.Contents = append(reading.Contents, content)
		switch {
		case word.Role == Pin && content != word.Operand:
			reading.Astray = true
			return reading
		case word.Role == Pointer && content == 0, word.Role == Length && content <= word.Operand:
			return reading
		case word.Role == Pointer:
			base = content
		}
	}
	reading.Value = r.decode(memory, reading.Contents)
	return reading
}

// ReadWord reads a little-endian number of up to 8 bytes.
func ReadWord(memory io.ReaderAt, address uint64, size int) (content uint64, ok bool) {
	var buffer [8]byte
	_, err := memory.ReadAt(buffer[:size], int64(address))
	return binary.LittleEndian.Uint64(buffer[:]), err == nil
}

func (r Route) decode(memory io.ReaderAt, contents []uint64) json.RawMessage {
	if r.Format == "" {
		return nil
	}
	last := len(contents) - 1
	content := contents[last]
	bits := 8 * r.Words[last].Size
	switch r.Format {
	case Signed:
		unused := 64 - bits
		return strconv.AppendInt(nil, int64(content<<unused)>>unused, 10)
	case Float:
		return decodeFloat(content, bits)
	case Bool:
		return strconv.AppendBool(nil, content != 0)
	case Text:
		return readText(memory, contents[last-1], content)
	default:
		return strconv.AppendUint(nil, content, 10)
	}
}

func decodeFloat(content uint64, bits int) json.RawMessage {
	f := math.Float64frombits(content)
	if bits == 32 {
		f = float64(math.Float32frombits(uint32(content)))
	}
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return words.JSONOrNil(strconv.FormatFloat(f, 'g', -1, bits))
	case bits == 32:
		return words.JSONOrNil(float32(f))
	}
	return words.JSONOrNil(f)
}

// readText returns nil for a string that is half written, and so cannot be read.
func readText(memory io.ReaderAt, address, length uint64) json.RawMessage {
	text := make([]byte, min(length, maxText))
	if _, err := memory.ReadAt(text, int64(address)); err != nil && length > 0 {
		return nil
	}
	if length > maxText {
		text = append(text, "…"...)
	}
	return words.JSONOrNil(string(text))
}
