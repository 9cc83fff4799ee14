package film

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/picture"
)

const (
	// A label's glyphs are 3 by 5 dots.
	dot         = 2
	advance     = 4 * dot
	gap         = 6
	labelHeight = 5*dot + 4
)

// glyphs has five octal digits for each character, one for each row.
var glyphs = map[rune]uint16{
	'0': 0o75557, '1': 0o26227, '2': 0o71747, '3': 0o71317, '4': 0o55711, '5': 0o74717, '6': 0o74757, '7': 0o71122, '8': 0o75757, '9': 0o75717,
	'T': 0o72222, 'I': 0o72227, 'C': 0o74447, 'K': 0o55655,
}

var paper = color.RGBA{0x30, 0x30, 0x38, 0xff}

func label(f Frame) string { return fmt.Sprint("TICK ", f.Tick) }

// encodeSheet lays the frames out in rows, each under its tick.
func encodeSheet(c cut) ([]byte, error) {
	n := len(c.frames)
	cell := image.Pt(max(c.size.X, advance*len(label(c.frames[n-1])))+gap, labelHeight+c.size.Y+gap)
	columns := int(math.Ceil(math.Sqrt(float64(n))))
	size := image.Pt(gap+columns*cell.X, gap+(n+columns-1)/columns*cell.Y)
	if size.X*size.Y > picture.MaxPixels {
		return nil, fmt.Errorf("a sheet of %d frames would be %dx%d, which is too large; raise every, or lower max_size", n, size.X, size.Y)
	}
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(sheet, sheet.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	for i, f := range c.frames {
		at := image.Pt(gap+i%columns*cell.X, gap+i/columns*cell.Y)
		write(sheet, at, label(f))
		p := c.picture(i)
		draw.Draw(sheet, p.Rect.Add(at).Add(image.Pt(0, labelHeight)), p, image.Point{}, draw.Src)
	}
	return picture.EncodeSmall(sheet)
}

func write(dst *image.RGBA, at image.Point, text string) {
	for i, char := range text {
		for bit := range 15 {
			if glyphs[char]>>(14-bit)&1 != 0 {
				square := image.Rect(0, 0, dot, dot).Add(at).Add(image.Pt(i*advance+bit%3*dot, bit/3*dot))
				draw.Draw(dst, square, image.White, image.Point{}, draw.Src)
			}
		}
	}
}
