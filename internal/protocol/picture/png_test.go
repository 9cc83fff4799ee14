package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"
)

// randomPNG returns a valid PNG whose rows are random bytes behind random filters.
func randomPNG(t testing.TB, random *rand.Rand, h header) []byte {
	t.Helper()
	// Few values make ties in the filters, and matches with the transparent colour, likely.
	values := []byte{0, 0, 1, 2, 0x80, 0xff}
	noise := func(size int) []byte {
		data := make([]byte, size)
		for i := range data {
			data[i] = values[random.IntN(len(values))]
		}
		return data
	}
	passes := wholePicture
	if h.Interlace == 1 {
		passes = adam7
	}
	var pixels bytes.Buffer
	compressor := zlib.NewWriter(&pixels)
	for _, grid := range passes {
		width := 0
		for x := grid.x; x < int(h.Width); x += grid.dx {
			width++
		}
		for y := grid.y; y < int(h.Height) && width > 0; y += grid.dy {
			_, _ = compressor.Write(append([]byte{byte(random.IntN(5))}, noise(h.rowSize(width))...))
		}
	}
	headerData, err := binary.Append(nil, binary.BigEndian, h)
	if err != nil || compressor.Close() != nil {
		t.Fatal("the sample cannot be made")
	}

	chunks := []chunk{{kind: "IHDR", data: headerData}}
	samples := layouts[h.ColorType].samples
	switch {
	case h.ColorType == indexed:
		chunks = append(chunks, chunk{kind: "PLTE", data: noise(3 << h.Depth)}, chunk{kind: "tRNS", data: noise(1)})
	case samples%2 == 1 && random.IntN(2) == 0:
		chunks = append(chunks, chunk{kind: "tRNS", data: make([]byte, 2*samples)})
	}
	chunks = append(chunks,
		chunk{kind: "IDAT", data: pixels.Next(3)},
		chunk{kind: "IDAT", data: pixels.Bytes()},
		chunk{kind: "IEND"},
	)
	out := []byte(signature)
	for _, c := range chunks {
		out = c.appendTo(out)
	}
	return out
}

// decodeWithStandardLibrary returns what Decode should.
func decodeWithStandardLibrary(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	straight := image.NewNRGBA(decoded.Bounds())
	for y := range straight.Rect.Dy() {
		for x := range straight.Rect.Dx() {
			c := decoded.At(x, y)
			if deep, ok := c.(color.NRGBA64); ok {
				// Converting this one would go by way of premultiplied colour, and lose bits.
				c = color.NRGBA{R: byte(deep.R >> 8), G: byte(deep.G >> 8), B: byte(deep.B >> 8), A: byte(deep.A >> 8)}
			}
			straight.Set(x, y, c)
		}
	}
	return Of(straight)
}

func TestDecodeReadsEveryKindOfPNGAsTheStandardLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for kind, layout := range layouts {
		for _, depth := range layout.depths {
			for range 30 {
				h := header{
					Width:     1 + random.Uint32N(18),
					Height:    1 + random.Uint32N(18),
					Depth:     depth,
					ColorType: colorType(kind),
					Interlace: uint8(random.IntN(2)),
				}
				data := randomPNG(t, random, h)
				got, err := Decode(data)
				if err != nil || !bytes.Equal(got.Pix, decodeWithStandardLibrary(t, data).Pix) {
					t.Fatalf("%+v is misread, with the error %v", h, err)
				}
			}
		}
	}
}

func TestTheStandardLibraryReadsWhatEncodeWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	kinds := []colorType{truecolor, truecolorAlpha}
	for i := range 100 {
		kind := kinds[i%2]
		whole := decodeWithStandardLibrary(t, randomPNG(t, random, header{Width: 12, Height: 9, Depth: 8, ColorType: kind}))
		part, _ := whole.SubImage(image.Rect(random.IntN(11), random.IntN(8), 12, 9)).(*image.RGBA)
		for _, write := range []func(*image.RGBA) ([]byte, error){Encode, EncodeSmall} {
			data, err := write(part)
			if err != nil || !bytes.Equal(decodeWithStandardLibrary(t, data).Pix, Of(part).Pix) {
				t.Fatalf("picture %d is miswritten, with the error %v", i, err)
			}
		}
	}
}

func TestDecodeRefusesEveryCutAndEveryFlippedBit(t *testing.T) {
	data := randomPNG(t, rand.New(rand.NewPCG(3, 0)), header{Width: 5, Height: 5, Depth: 4, ColorType: indexed})
	for i := range data {
		if _, err := Decode(data[:i]); err == nil {
			t.Errorf("the first %d bytes are taken for a picture", i)
		}
		damaged := bytes.Clone(data)
		damaged[i] ^= 1 << (i % 8)
		if _, err := Decode(damaged); err == nil {
			t.Errorf("damage to byte %d is not noticed", i)
		}
	}
}

func TestAFilterGivesTheSameByWordsAsByBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	noise := func(size int) []byte {
		data := make([]byte, size)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		return data
	}
	for range 500 {
		step := 3 + random.IntN(2)
		size := step * (1 + random.IntN(30))
		row := noise(size)
		above := noise(size)
		for _, f := range []filter{filterUp, filterSub} {
			stored := make([]byte, size)
			cost := f.apply(stored, row, above, step, math.MaxInt)
			want := 0
			for _, difference := range stored[step:] {
				want += max(int(int8(difference)), -int(int8(difference)))
			}
			f.undo(stored, above, step)
			if cost != want || !bytes.Equal(stored, row) {
				t.Fatalf("filter %d of %v under %v: got the cost %d, want %d; undone it is %v", f, row, above, cost, want, stored)
			}
		}
	}
}
