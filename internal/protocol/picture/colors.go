package picture

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"
)

// Hex returns a colour as a PNG or CSS has it: #rrggbb, or if it is not opaque #rrggbbaa.
func Hex(c color.RGBA) string {
	if c.A == 0xff {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	pix := []byte{c.R, c.G, c.B, c.A}
	recolor(pix, unpremultiplied)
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
	places := map[color.RGBA]int{}
	for i, place := 0, 0; i < len(p.Pix); i += 4 {
		if c := (color.RGBA{p.Pix[i], p.Pix[i+1], p.Pix[i+2], p.Pix[i+3]}); i == 0 || c != tallies[place].Color {
			var seen bool
			if place, seen = places[c]; !seen {
				place, places[c], tallies = len(tallies), len(tallies), append(tallies, Tally{Color: c})
			}
		}
		tallies[place].Count++
	}
	slices.SortStableFunc(tallies, func(a, b Tally) int { return cmp.Compare(b.Count, a.Count) })
	return tallies
}
