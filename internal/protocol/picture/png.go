package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
)

// This package does not use image/png. Importing that registers the format, so a game that
// had forgotten to import it would work here and fail once it is shipped.

// A PNG is a signature followed by chunks, of which the first is IHDR. A chunk is the length
// of its data, its type, its data, and a checksum of its type and data.
const (
	signature    = "\x89PNG\r\n\x1a\n"
	lengthSize   = 4
	typeSize     = 4
	checksumSize = 4
	// chunkOverhead is the size of a chunk that has no data.
	chunkOverhead = lengthSize + typeSize + checksumSize
	// headerEnd is where the chunk after IHDR starts.
	headerEnd = len(signature) + chunkOverhead + headerSize
)

// header is the data of IHDR.
type header struct {
	Width, Height uint32
	// Depth is how many bits a sample has.
	Depth     uint8
	ColorType colorType
	// Compression and Filtering have only one method each, 0.
	Compression, Filtering uint8
	// Interlace is 1 for Adam7, or 0.
	Interlace uint8
}

const headerSize = 13

// colorType says which samples a pixel has.
type colorType uint8

const (
	gray           colorType = 0
	truecolor      colorType = 2
	indexed        colorType = 3
	grayAlpha      colorType = 4
	truecolorAlpha colorType = 6
)

// layouts has, for each colour type, the samples of a pixel and the depths that it allows.
var layouts = [...]struct {
	samples int
	depths  []uint8
}{
	gray:           {samples: 1, depths: []uint8{1, 2, 4, 8, 16}},
	truecolor:      {samples: 3, depths: []uint8{8, 16}},
	indexed:        {samples: 1, depths: []uint8{1, 2, 4, 8}},
	grayAlpha:      {samples: 2, depths: []uint8{8, 16}},
	truecolorAlpha: {samples: 4, depths: []uint8{8, 16}},
}

// rowSize returns how many bytes a row of some pixels takes.
func (h header) rowSize(pixels int) int {
	return (pixels*layouts[h.ColorType].samples*int(h.Depth) + 7) / 8
}

type chunk struct {
	kind string
	data []byte
}

func (c chunk) appendTo(out []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(c.data)))
	start := len(out)
	out = append(out, c.kind...)
	out = append(out, c.data...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}

// readChunks returns a PNG's chunks before IEND. With an error, it returns those before the fault.
func readChunks(data []byte) ([]chunk, error) {
	rest, isPNG := bytes.CutPrefix(data, []byte(signature))
	if !isPNG {
		return nil, errors.New("it does not start as a PNG does")
	}
	var chunks []chunk
	for len(rest) >= chunkOverhead {
		size := chunkOverhead + int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)) {
			break
		}
		typeAndData := rest[lengthSize : size-checksumSize]
		c := chunk{kind: string(typeAndData[:typeSize]), data: typeAndData[typeSize:]}
		if crc32.ChecksumIEEE(typeAndData) != binary.BigEndian.Uint32(rest[size-checksumSize:]) {
			return chunks, fmt.Errorf("its chunk %q has a wrong checksum", c.kind)
		}
		if c.kind == "IEND" {
			return chunks, nil
		}
		chunks = append(chunks, c)
		rest = rest[size:]
	}
	return chunks, io.ErrUnexpectedEOF
}

// WithText returns a copy of a PNG with one more tEXt chunk.
func WithText(data []byte, keyword, text string) []byte {
	added := chunk{kind: "tEXt", data: []byte(keyword + "\x00" + text)}
	return slices.Concat(data[:headerEnd], added.appendTo(nil), data[headerEnd:])
}

// Text returns the text of a PNG's first tEXt chunk that has this keyword. data need not
// be a whole or valid PNG.
func Text(data []byte, keyword string) (text string, found bool) {
	chunks, _ := readChunks(data)
	for _, c := range chunks {
		value, hasKeyword := bytes.CutPrefix(c.data, []byte(keyword+"\x00"))
		if c.kind == "tEXt" && hasKeyword {
			return string(value), true
		}
	}
	return "", false
}
