package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/png"
	"slices"
)

// A PNG is a signature followed by chunks, of which the first is IHDR. A chunk is the length
// of its data, its type, its data, and a checksum of its type and data.
const (
	signatureSize = 8
	lengthSize    = 4
	typeSize      = 4
	checksumSize  = 4
	// chunkOverhead is the size of a chunk that has no data.
	chunkOverhead = lengthSize + typeSize + checksumSize
	// headerEnd is where the chunk after IHDR starts. IHDR has 13 bytes of data.
	headerEnd = signatureSize + chunkOverhead + 13
)

// Encode returns a PNG, favouring speed over size.
func Encode(p *image.RGBA) ([]byte, error) { return encode(p, png.BestSpeed) }

// EncodeSmall returns a smaller PNG than Encode, more slowly. It is for files that are kept.
func EncodeSmall(p *image.RGBA) ([]byte, error) { return encode(p, png.DefaultCompression) }

func encode(p *image.RGBA, level png.CompressionLevel) ([]byte, error) {
	var src image.Image = p
	if !p.Opaque() {
		straight := &image.NRGBA{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
		recolor(straight.Pix, unpremultiply)
		src = straight
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: level}
	if err := encoder.Encode(&out, src); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// Decode reads a PNG. It refuses one of more than MaxPixels before it allocates the picture.
func Decode(data []byte) (*image.RGBA, error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := checkSize(float64(config.Width), float64(config.Height)); err != nil {
		return nil, err
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return Of(decoded), nil
}

// textPrefix returns how a tEXt chunk with this keyword starts, after its length.
func textPrefix(keyword string) string { return "tEXt" + keyword + "\x00" }

// WithText returns a copy of a PNG with one more tEXt chunk.
func WithText(data []byte, keyword, text string) []byte {
	typeAndData := []byte(textPrefix(keyword) + text)
	length := binary.BigEndian.AppendUint32(nil, uint32(len(typeAndData)-typeSize))
	checksum := binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(typeAndData))
	return slices.Concat(data[:headerEnd], length, typeAndData, checksum, data[headerEnd:])
}

// Text returns the text of a PNG's first tEXt chunk that has this keyword. data need not
// be a whole or valid PNG.
func Text(data []byte, keyword string) (text string, found bool) {
	prefix := []byte(textPrefix(keyword))
	rest := data[min(headerEnd, len(data)):]
	for len(rest) >= chunkOverhead {
		chunkSize := chunkOverhead + int64(binary.BigEndian.Uint32(rest))
		if chunkSize > int64(len(rest)) {
			break
		}
		typeAndData := rest[lengthSize : chunkSize-checksumSize]
		if value, ok := bytes.CutPrefix(typeAndData, prefix); ok {
			return string(value), true
		}
		rest = rest[chunkSize:]
	}
	return "", false
}
