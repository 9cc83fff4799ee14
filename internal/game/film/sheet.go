package film

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
)

// A glyph of a label is a grid of dots.
const (
	glyphColumns = 3
	glyphRows    = 5
)

// These are the measures of a contact sheet, in pixels.
const (
	dotSize      = 2
	glyphAdvance = (glyphColumns + 1) * dotSize
	labelHeight  = glyphRows*dotSize + 4
	cellGap      = 6
)

// glyphs has the dots of each character as five octal digits. Each digit is a row, and its bits go from left to right.
var glyphs = map[rune]uint16{
	'0': 0o75557,
	'1': 0o26227,
	'2': 0o71747,
	'3': 0o71317,
	'4': 0o55711,
	'5': 0o74717,
	'6': 0o74757,
	'7': 0o71122,
	'8': 0o75757,
	'9': 0o75717,
	'T': 0o72222,
	'I': 0o72227,
	'C': 0o74447,
	'K': 0o55655,
}

var sheetBackground = color.RGBA{R: 0x30, G: 0x30, B: 0x38, A: 0xff}

func label(f Frame) string { return fmt.Sprint("TICK ", f.Tick) }

// encodeSheet lays the frames out in rows, each under its tick, and returns a PNG.
func encodeSheet(c clip) ([]byte, error) {
	count := len(c.frames)
	widestLabel := glyphAdvance * len(label(c.frames[count-1]))
	cell := image.Pt(max(c.size.X, widestLabel)+cellGap, labelHeight+c.size.Y+cellGap)
	columns := int(math.Ceil(math.Sqrt(float64(count))))
	rows := (count + columns - 1) / columns
	size := image.Pt(cellGap+columns*cell.X, cellGap+rows*cell.Y)
	if size.X*size.Y > picture.MaxPixels {
		return nil, fmt.Errorf("a sheet of %d frames would be %dx%d, which is too large; raise every, or lower max_size",
			count, size.X, size.Y)
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(sheetBackground), image.Point{}, draw.Src)
	for i, f := range c.frames {
		column := i % columns
		row := i / columns
		corner := image.Pt(cellGap+column*cell.X, cellGap+row*cell.Y)
		drawLabel(sheet, corner, label(f))
		p := c.picture(i)
		underLabel := corner.Add(image.Pt(0, labelHeight))
		draw.Draw(sheet, p.Rect.Add(underLabel), p, image.Point{}, draw.Src)
	}
	return picture.EncodeSmall(sheet)
}

func drawLabel(dst *image.RGBA, corner image.Point, text string) {
	for i, char := range text {
		drawGlyph(dst, corner.Add(image.Pt(i*glyphAdvance, 0)), glyphs[char])
	}
}

func drawGlyph(dst *image.RGBA, corner image.Point, glyph uint16) {
	const dots = glyphColumns * glyphRows
	for i := range dots {
		bit := uint16(1) << (dots - 1 - i)
		if glyph&bit == 0 {
			continue
		}
		offset := image.Pt(i%glyphColumns, i/glyphColumns).Mul(dotSize)
		dot := image.Rect(0, 0, dotSize, dotSize).Add(corner).Add(offset)
		draw.Draw(dst, dot, image.White, image.Point{}, draw.Src)
	}
}
