package rpc

import (
	"fmt"
	"path"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// enoughSamples is how many samples a CPU profile needs for its costliest functions to be more than chance.
const enoughSamples = 20

func perfText(p Perf, r PerfResult) string {
	lines := []string{
		fmt.Sprintf("OK: %s from tick %d", words.Count(r.Ticks, "tick"), r.FromTick),
		fmt.Sprintf("%-11s%10s%10s%10s%10s%10s", "", "mean", "p50", "p95", "p99", "max"),
	}
	row := func(label string, decimals int, s Spread) {
		line := fmt.Sprintf("%-11s", label)
		for _, v := range []float64{s.Mean, s.P50, s.P95, s.P99, s.Max} {
			line += fmt.Sprintf("%10.*f", decimals, v)
		}
		lines = append(lines, line)
	}
	row("Update ms", 3, r.UpdateMS)
	row("Draw ms", 3, r.DrawMS)
	row("draws", 0, r.Draws)
	row("draw calls", 0, r.DrawCalls)
	if r.PixelReads.Max > 0 {
		row("pixel reads", 0, r.PixelReads)
	}
	if r.NewImages.Max > 0 {
		row("new images", 0, r.NewImages)
	}
	lines = append(lines, fmt.Sprintf("allocations: %.1f a tick, %.0f bytes", r.Allocs, r.AllocBytes))
	for _, t := range r.Slowest {
		lines = append(lines, fmt.Sprintf("slow: tick %d, Update %.3f ms, Draw %.3f ms", t.Tick, t.UpdateMS, t.DrawMS))
	}
	lines = append(lines, partsLines(r)...)
	lines = append(lines, memoryLines(r.Memory)...)
	lines = append(lines, cpuLines(p, r)...)
	return strings.Join(lines, "\n")
}

func partsLines(r PerfResult) []string {
	parts := r.PartsMS
	if parts == nil || parts.Total == 0 {
		return nil
	}
	return []string{
		"",
		fmt.Sprintf("A tick takes %.3f ms, so %.0f fit in a second:", parts.Total, 1000/parts.Total),
		shareLine(parts.Update, parts.Total, "Update"),
		shareLine(parts.Draw, parts.Total, "Draw"),
		shareLine(parts.Layout, parts.Total, "Layout"),
		shareLine(parts.Goroutines, parts.Total, "the game's goroutines"),
		shareLine(parts.Sound, parts.Total, "sound"),
		shareLine(parts.Engine, parts.Total, "the engine"),
		shareLine(parts.Rendering, parts.Total, "rendering"),
		shareLine(parts.Ebipilot, parts.Total, "ebipilot"),
		fmt.Sprintf("garbage collection: %.3f ms of CPU a tick", r.GCMS),
		fmt.Sprintf("looks between ticks: %.0f ms of rendering in all", r.LooksMS),
	}
}

func memoryLines(memory *RenderMemory) []string {
	if memory == nil {
		return nil
	}
	return []string{
		fmt.Sprintf("textures: %s, of which %s rendered", mebibytes(memory.TextureBytes), mebibytes(memory.RenderedBytes)),
		fmt.Sprintf("put off: %s in %s", words.Count(memory.WaitingFrames, "frame"), mebibytes(memory.WaitingBytes)),
	}
}

func cpuLines(p Perf, r PerfResult) []string {
	cpu := r.CPU
	switch {
	case cpu == nil && r.PartsMS == nil:
		return nil
	case p.Ticks == 0:
		return []string{"", "To name the costliest functions, give a number of ticks to run."}
	case cpu == nil:
		return []string{"", "No functions are named, as the CPU profiler is already in use."}
	case cpu.Samples < enoughSamples:
		return []string{"", "The game used too little CPU time to name its costliest functions; run more ticks."}
	}
	lines := []string{
		"",
		fmt.Sprintf("A tick takes %.3f ms of CPU, by %d samples:", cpu.TotalMS, cpu.Samples),
		shareLine(cpu.GameMS, cpu.TotalMS, "the game's code and its libraries"),
		shareLine(cpu.EngineMS, cpu.TotalMS, "the engine's"),
		shareLine(cpu.EbipilotMS, cpu.TotalMS, "ebipilot's"),
		shareLine(cpu.OtherMS, cpu.TotalMS, "the rest, such as the garbage collector's"),
	}
	if len(cpu.Functions) > 0 {
		lines = append(lines, "The game's costliest functions, each with its calls of the engine and libraries:")
	}
	for _, f := range cpu.Functions {
		name := fmt.Sprintf("%s  %s:%d", withoutFolders(f.Name), path.Base(f.File), f.Line)
		lines = append(lines, shareLine(f.MS, cpu.TotalMS, words.PrintableLine(name)))
	}
	return lines
}

// withoutFolders cuts the import path in a function's name down to its last element.
func withoutFolders(function string) string {
	// The types of a generic function may have import paths too.
	name, _, _ := strings.Cut(function, "[")
	return function[strings.LastIndex(name, "/")+1:]
}

func shareLine(ms, total float64, label string) string {
	return fmt.Sprintf("%9.3f ms %4.0f%%  %s", ms, 100*ms/total, label)
}

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20)) }
