package compare

import (
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/rpc"
)

// leastGrowth is the factor by which a cost must grow to be reported.
const leastGrowth = 1.05

// measures has what the budget step bounds, with a run's figure for each.
var measures = []struct {
	name string
	of   func(rpc.Usage) int64
}{
	{"draws", func(u rpc.Usage) int64 { return u.Draws.Total }},
	{"draw_calls", func(u rpc.Usage) int64 { return u.DrawCalls.Total }},
	{"allocations", func(u rpc.Usage) int64 { return u.Allocations.Total }},
	{"texture_bytes", func(u rpc.Usage) int64 { return u.TextureBytes.Max }},
}

// growthIn returns each cost that has grown, in the run where it has most. Runs that differ do other
// work, so only those that are the same count.
func growthIn(runs []*run) []report.Growth {
	var all []report.Growth
	for _, measure := range measures {
		var worst report.Growth
		worstFactor := leastGrowth
		for _, r := range runs {
			usage := r.compared.Usage
			if r.Outcome != report.Same || usage[base].Ticks == 0 || usage[head].Ticks == 0 {
				continue
			}
			figures := report.Sides[int64]{Base: measure.of(usage[base]), Head: measure.of(usage[head])}
			if factor := float64(figures.Head) / float64(max(figures.Base, 1)); factor >= worstFactor {
				worst = report.Growth{Measure: measure.name, Run: r.Name, Sides: figures}
				worstFactor = factor
			}
		}
		if worst.Measure != "" {
			all = append(all, worst)
		}
	}
	return all
}
