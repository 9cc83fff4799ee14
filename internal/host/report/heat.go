package report

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"
	"strings"
)

// Heat counts the visits to each tile of a map, row by row. It has at least one tile.
type Heat [][]int

// NewHeat returns a Heat without any visit.
func NewHeat(columns, rows int) Heat {
	h := make(Heat, rows)
	for row := range h {
		h[row] = make([]int, columns)
	}
	return h
}

// isRagged reports whether h has no tile, or rows of different lengths.
func (h Heat) isRagged() bool {
	return len(h) == 0 || slices.ContainsFunc(h, func(row []int) bool { return len(row) == 0 || len(row) != len(h[0]) })
}

// Most returns the greatest count.
func (h Heat) Most() int {
	most := 0
	for _, row := range h {
		most = max(most, slices.Max(row))
	}
	return most
}

// shrunk returns h with at most so many columns and rows. A tile gets the greatest count of those that it stands for.
func (h Heat) shrunk(columns, rows int) Heat {
	columns = min(columns, len(h[0]))
	rows = min(rows, len(h))
	small := NewHeat(columns, rows)
	for y, row := range h {
		for x, visits := range row {
			tile := &small[y*rows/len(h)][x*columns/len(row)]
			*tile = max(*tile, visits)
		}
	}
	return small
}

// warmth places a count from 1 to most on a logarithmic scale from 0 to 1.
func warmth(visits, most int) float64 {
	return math.Log(float64(visits)) / math.Log(float64(max(most, 2)))
}

// Lines draws the map for a terminal, with denser characters for more visits.
func (h Heat) Lines(columns, rows int) []string {
	const shades = ".:+*#"
	most := h.Most()
	var lines []string
	for _, row := range h.shrunk(columns, rows) {
		line := []byte(strings.Repeat(" ", len(row)))
		for x, visits := range row {
			if visits > 0 {
				line[x] = shades[int(math.Round(warmth(visits, most)*float64(len(shades)-1)))]
			}
		}
		lines = append(lines, "|"+string(line)+"|")
	}
	return lines
}

// heatColors go from one visit to the most, each lighter than the last. The styles have them too, for its legend.
var heatColors = []color.RGBA{
	{R: 0x4b, G: 0x3f, B: 0xa8, A: 0xff},
	{R: 0xc2, G: 0x45, B: 0x8c, A: 0xff},
	{R: 0xf9, G: 0x8e, B: 0x3a, A: 0xff},
	{R: 0xfc, G: 0xf4, B: 0xa3, A: 0xff},
}

// picture returns a PNG with a pixel for each tile, which is clear if it has had no visit. most gets the last color.
func (h Heat) picture(most int) ([]byte, error) {
	img := image.NewRGBA(image.Rect(0, 0, len(h[0]), len(h)))
	for y, row := range h {
		for x, visits := range row {
			if visits > 0 {
				img.SetRGBA(x, y, heatColor(warmth(visits, most)))
			}
		}
	}
	var encoded bytes.Buffer
	err := png.Encode(&encoded, img)
	return encoded.Bytes(), err
}

func heatColor(warmth float64) color.RGBA {
	position := warmth * float64(len(heatColors)-1)
	i := min(int(position), len(heatColors)-2)
	mix := func(from, to uint8) uint8 {
		return uint8(math.Round(float64(from) + (float64(to)-float64(from))*(position-float64(i))))
	}
	from := heatColors[i]
	to := heatColors[i+1]
	return color.RGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 0xff}
}
