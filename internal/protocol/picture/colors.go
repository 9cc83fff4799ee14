package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
)

// Hex returns a colour as CSS writes it: #rrggbb, or #rrggbbaa if it is not opaque. As in a
// PNG, the channels are not premultiplied.
func Hex(c color.RGBA) string {
	if c.A == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	pix := []byte{c.R, c.G, c.B, c.A}
	recolor(pix, unpremultiply)
	return fmt.Sprintf("#%x", pix)
}

// Tally is a colour with the number of pixels that have it.
type Tally struct {
	Color color.RGBA
	Count int
}

// Palette returns a picture's colours, the commonest first, and ties in order of appearance.
func Palette(p *image.RGBA) []Tally {
	var tallies []Tally
	indexes := map[color.RGBA]int{}
	// current is the index in tallies of the last pixel's colour. Most pixels repeat that
	// colour, and then need no look-up.
	current := -1
	for i := 0; i < len(p.Pix); i += 4 {
		c := color.RGBA{R: p.Pix[i], G: p.Pix[i+1], B: p.Pix[i+2], A: p.Pix[i+3]}
		if current < 0 || c != tallies[current].Color {
			index, seen := indexes[c]
			if !seen {
				index = len(tallies)
				indexes[c] = index
				tallies = append(tallies, Tally{Color: c})
			}
			current = index
		}
		tallies[current].Count++
	}
	slices.SortStableFunc(tallies, func(a, b Tally) int { return cmp.Compare(b.Count, a.Count) })
	return tallies
}
