package verbs

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxListedPixels is how many pixels may be given one by one.
	maxListedPixels = 1 << 18
	defaultSwatches = 32
	// gridSymbols stand for a grid's colours, the commonest first.
	gridSymbols = ".#o+x*@%=&$~^:;ABCDEFGHJKLMNPQRSTUVWYZabcdefghijkmnpqrstuvwyz123456789"
)

func init() { on(pixels) }

func pixels(g *Game, r request, p rpc.Pixels) (rpc.PixelsResult, error) {
	screen, err := captureScreen(g, r, p.Stage, false)
	if err != nil {
		return rpc.PixelsResult{}, err
	}
	region := p.Region.Bounds()
	part, err := picture.Crop(screen.pixels, region)
	if err != nil {
		return rpc.PixelsResult{}, err
	}
	tallies := picture.Palette(part)
	result := rpc.PixelsResult{
		Reply:    screen.reply,
		Box:      golden.BoxOf(part.Rect.Add(region.Min)),
		Distinct: len(tallies),
	}

	wantsPalette := p.Format == "palette" || (p.Format == "" && p.Region == nil)
	if wantsPalette {
		result.Palette = swatches(tallies, cmp.Or(p.Limit, defaultSwatches))
		return result, nil
	}
	if count := result.Width * result.Height; count > maxListedPixels {
		return rpc.PixelsResult{}, tooManyPixels(count)
	}
	if p.Format == "grid" {
		result.Grid, result.Palette = grid(part, tallies)
	} else {
		result.Colors = rows(part, picture.Hex)
	}
	return result, nil
}

func tooManyPixels(count int) error {
	const advice = "read a region or the palette, or take a screenshot"
	return fmt.Errorf("%d pixels are too many to list, as the limit is %d; %s", count, maxListedPixels, advice)
}

// swatches describes the commonest colours, up to a limit.
func swatches(tallies []picture.Tally, limit int) []rpc.Swatch {
	var list []rpc.Swatch
	for _, tally := range tallies[:min(len(tallies), limit)] {
		list = append(list, rpc.Swatch{Color: picture.Hex(tally.Color), Count: tally.Count})
	}
	return list
}

// grid draws a picture with one character to a pixel. A colour too rare to get a symbol is "?".
func grid(part *image.RGBA, tallies []picture.Tally) (lines []string, legend []rpc.Swatch) {
	legend = swatches(tallies, len(gridSymbols))
	symbols := map[color.RGBA]string{}
	for i := range legend {
		legend[i].Symbol = gridSymbols[i : i+1]
		symbols[tallies[i].Color] = legend[i].Symbol
	}
	symbolOf := func(c color.RGBA) string { return cmp.Or(symbols[c], "?") }
	for _, row := range rows(part, symbolOf) {
		lines = append(lines, strings.Join(row, ""))
	}
	return lines, legend
}

// rows names the colour of each pixel.
func rows(part *image.RGBA, name func(color.RGBA) string) [][]string {
	names := make([][]string, part.Rect.Dy())
	for y := range names {
		for x := range part.Rect.Dx() {
			names[y] = append(names[y], name(part.RGBAAt(x, y)))
		}
	}
	return names
}
