package verbs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"runtime/debug"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// slowestShown is how many of the slowest ticks a result lists.
	slowestShown = 5
	// profilerStartup is ample time for the profiler's goroutine to read the process's memory map. What it
	// allocates for that would otherwise count as the game's, and it does not say when it has finished.
	profilerStartup = 20 * time.Millisecond
)

func init() {
	on(perf)
	on(profiledPerf)
}

// measurement is read on the game loop, so that the rest can be done off it.
type measurement struct {
	reply rpc.Reply
	ticks []loop.Measure
}

// measure runs ticks and returns their measures, or with none to run those that are
// kept. Either way it leaves out the ticks before since.
func measure(g *Game, r request, ticksToRun, since int64) (measurement, error) {
	poll := func(ticks int64) (bool, error) { return ticks >= ticksToRun, nil }
	reply, err := await(g, r, poll, g.reply)
	if err != nil {
		return measurement{}, err
	}
	first := since
	if ticksToRun > 0 {
		first = max(since, reply.Tick-ticksToRun+1)
	}
	// This is a task of its own, as the engine still has work to do for a tick when its tasks are polled.
	return read(g, r, func() (measurement, error) {
		isLater := func(m loop.Measure) bool { return m.Tick > reply.Tick }
		return measurement{reply: reply, ticks: slices.DeleteFunc(g.Loop.Measures(first), isLater)}, nil
	})
}

func perf(g *Game, r request, p rpc.Perf) (rpc.PerfResult, error) {
	measured, err := measure(g, r, p.Ticks, p.Since)
	if err != nil {
		return rpc.PerfResult{}, err
	}
	return summarize(g, measured), nil
}

func profiledPerf(g *Game, r request, p catalog.ProfiledPerf) (catalog.ProfiledPerfResult, error) {
	var profile bytes.Buffer
	// The game itself, or another caller, may be using the profiler, and a browser has none.
	// The rest can still be measured.
	isProfiling := g.Process.Page == nil && pprof.StartCPUProfile(&profile) == nil
	if isProfiling {
		<-realtime.NewTimer(profilerStartup).C
	}
	measured, err := measure(g, r, p.Ticks, p.Since)
	if isProfiling {
		pprof.StopCPUProfile()
	}
	if err != nil {
		return catalog.ProfiledPerfResult{}, err
	}
	result := catalog.ProfiledPerfResult{Profile: profile.Bytes()}
	if build, ok := debug.ReadBuildInfo(); ok {
		result.Module = build.Main.Path
	}
	result.Perf, err = json.Marshal(summarize(g, measured))
	return result, err
}

func summarize(g *Game, measured measurement) rpc.PerfResult {
	ticks := measured.ticks
	result := rpc.PerfResult{Reply: measured.reply, Ticks: len(ticks), Slowest: slowest(ticks)}
	result.Memory = renderMemory(g)
	if len(ticks) == 0 {
		return result
	}
	result.FromTick = ticks[0].Tick
	result.UpdateMS = spread(ticks, updateMS)
	result.DrawMS = spread(ticks, drawMS)
	result.Draws = spread(ticks, func(m loop.Measure) float64 { return float64(m.Draws) })
	result.DrawCalls = spread(ticks, func(m loop.Measure) float64 { return float64(m.DrawCalls) })
	result.Allocs = spread(ticks, func(m loop.Measure) float64 { return float64(m.Allocs) }).Mean
	result.AllocBytes = spread(ticks, func(m loop.Measure) float64 { return float64(m.Bytes) }).Mean
	result.PixelReads = spread(ticks, func(m loop.Measure) float64 { return float64(m.Reads) })
	result.NewImages = spread(ticks, func(m loop.Measure) float64 { return float64(m.Images) })
	result.GCMS = spread(ticks, func(m loop.Measure) float64 { return milliseconds(m.Collecting) }).Mean
	for _, m := range ticks {
		result.LooksMS += milliseconds(m.Looks)
	}
	if g.Loop.Drives() {
		result.PartsMS = meanParts(ticks)
	}
	return result
}

// renderMemory returns nil for a game that has no render queue to keep count.
func renderMemory(g *Game) *rpc.RenderMemory {
	if !g.Process.DefersRendering() {
		return nil
	}
	stats := g.Engine.RenderStats()
	return &rpc.RenderMemory{
		TextureBytes:  stats.TextureBytes,
		RenderedBytes: stats.RenderedBytes,
		WaitingFrames: stats.WaitingFrames,
		WaitingBytes:  stats.WaitingBytes,
	}
}

func meanParts(ticks []loop.Measure) *rpc.TickParts {
	sum := loop.SumParts(ticks)
	mean := func(total time.Duration) float64 { return milliseconds(total) / float64(len(ticks)) }
	return &rpc.TickParts{
		Total:      mean(sum.Total()),
		Update:     mean(sum[loop.PartUpdate]),
		Draw:       mean(sum[loop.PartDraw]),
		Layout:     mean(sum[loop.PartLayout]),
		Goroutines: mean(sum[loop.PartGoroutines]),
		Sound:      mean(sum[loop.PartSound]),
		Engine:     mean(sum[loop.PartEngine]),
		Rendering:  mean(sum[loop.PartRendering]),
		Ebipilot:   mean(sum[loop.PartAgent]),
	}
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func updateMS(m loop.Measure) float64 { return milliseconds(m.Update.Length) }

func drawMS(m loop.Measure) float64 { return milliseconds(m.Draw.Length) }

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
