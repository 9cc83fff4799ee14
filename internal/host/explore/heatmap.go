package explore

import (
	"image"
	"math"

	"github.com/ebipilot/ebipilot/internal/host/report"
)

// A map has at most so many tiles. In a larger world each stands for several squares.
const (
	maxMapColumns = 300
	maxMapRows    = 150
)

// heatMap returns where the runs have been, or nil if the archive has no cell.
func (a *archive) heatMap(g grid) *report.Map {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.cells) == 0 {
		return nil
	}
	var bounds image.Rectangle
	for _, c := range a.cells {
		bounds = bounds.Union(image.Rect(c.square.Column, c.square.Row, c.square.Column+1, c.square.Row+1))
	}
	perTile := max(ceilDiv(bounds.Dx(), maxMapColumns), ceilDiv(bounds.Dy(), maxMapRows))
	columns := ceilDiv(bounds.Dx(), perTile)
	rows := ceilDiv(bounds.Dy(), perTile)
	rangeOf := func(first, tiles int, side float64) report.Range {
		return report.Range{Min: float64(first) * side, Max: float64(first+tiles*perTile) * side}
	}
	ranges := []report.Range{rangeOf(bounds.Min.X, columns, g.CellSize.X), rangeOf(bounds.Min.Y, rows, g.CellSize.Y)}

	m := &report.Map{
		Position: g.Position,
		Bounds:   ranges[:len(g.Position)],
		Visits:   report.NewHeat(columns, rows),
		Cells:    len(a.cells),
		Stages:   make([]report.Stage, len(a.stages)),
	}
	byName := map[string]*report.Stage{}
	for i, s := range a.stages {
		m.Stages[i] = report.Stage{Facts: textsOf(s.facts), Ticks: math.MaxInt64, Visits: report.NewHeat(columns, rows)}
		byName[s.name] = &m.Stages[i]
	}
	for _, c := range a.cells {
		tile := image.Pt(c.square.Column, c.square.Row).Sub(bounds.Min).Div(perTile)
		m.Visits[tile.Y][tile.X] += c.runs
		s := byName[c.stage.name]
		s.Visits[tile.Y][tile.X] += c.runs
		s.Cells++
		s.Ticks = min(s.Ticks, c.way.plan.Ticks)
	}
	return m
}

func ceilDiv(n, divisor int) int { return (n + divisor - 1) / divisor }
