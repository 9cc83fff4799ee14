package verbs

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/rpc"
)

// slowestShown is how many of the slowest ticks a result lists.
const slowestShown = 5

func init() { on(perf) }

// measurement is read on the game loop, so that the rest can be done off it.
type measurement struct {
	reply rpc.Reply
	ticks []loop.Measure
}

// measure runs ticks and returns their measures, or with none to run those that are
// kept. Either way it leaves out the ticks before since.
func measure(g *Game, r request, ticksToRun, since int64) (measurement, error) {
	poll := func(ticks int64) (bool, error) { return ticks >= ticksToRun, nil }
	return await(g, r, poll, func() measurement {
		first := since
		if ticksToRun > 0 {
			first = max(since, g.Loop.Tick()-ticksToRun+1)
		}
		return measurement{reply: g.reply(), ticks: g.Loop.Measures(first)}
	})
}

func perf(g *Game, r request, p rpc.Perf) (rpc.PerfResult, error) {
	measured, err := measure(g, r, p.Ticks, p.Since)
	if err != nil {
		return rpc.PerfResult{}, err
	}
	ticks := measured.ticks
	result := rpc.PerfResult{Reply: measured.reply, Ticks: len(ticks), Slowest: slowest(ticks)}
	if len(ticks) == 0 {
		return result, nil
	}
	result.FromTick = ticks[0].Tick
	result.UpdateMS = spread(ticks, updateMS)
	result.DrawMS = spread(ticks, drawMS)
	result.Draws = spread(ticks, func(m loop.Measure) float64 { return float64(m.Draws) })
	result.DrawCalls = spread(ticks, func(m loop.Measure) float64 { return float64(m.DrawCalls) })
	result.Allocs = spread(ticks, func(m loop.Measure) float64 { return float64(m.Allocs) }).Mean
	result.AllocBytes = spread(ticks, func(m loop.Measure) float64 { return float64(m.Bytes) }).Mean
	return result, nil
}

func updateMS(m loop.Measure) float64 { return float64(m.Update.Length) / float64(time.Millisecond) }

func drawMS(m loop.Measure) float64 { return float64(m.Draw.Length) / float64(time.Millisecond) }

func slowest(ticks []loop.Measure) []rpc.TickTime {
	length := func(m loop.Measure) time.Duration { return m.Update.Length + m.Draw.Length }
	sorted := slices.Clone(ticks)
	slices.SortStableFunc(sorted, func(a, b loop.Measure) int { return cmp.Compare(length(b), length(a)) })
	list := []rpc.TickTime{}
	for _, m := range sorted[:min(len(sorted), slowestShown)] {
		list = append(list, rpc.TickTime{Tick: m.Tick, UpdateMS: updateMS(m), DrawMS: drawMS(m)})
	}
	return list
}

// spread takes percentiles by nearest rank. ticks must not be empty.
func spread(ticks []loop.Measure, valueOf func(loop.Measure) float64) rpc.Spread {
	values := make([]float64, len(ticks))
	sum := 0.0
	for i, m := range ticks {
		values[i] = valueOf(m)
		sum += values[i]
	}
	slices.Sort(values)
	count := float64(len(values))
	percentile := func(percent float64) float64 {
		rank := int(math.Ceil(percent * count / 100))
		return values[rank-1]
	}
	return rpc.Spread{
		Mean: sum / count,
		P50:  percentile(50),
		P95:  percentile(95),
		P99:  percentile(99),
		Max:  percentile(100),
	}
}
