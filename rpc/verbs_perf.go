package rpc

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// defaultCPUProfileTicks is how many ticks a CPU profile covers unless the caller says otherwise.
const defaultCPUProfileTicks = 600

// Perf asks how long the game's ticks take, and how much they draw and allocate. With Ticks, it
// first runs that many.
type Perf struct {
	returns[PerfResult]
	Ticks int64 `json:"ticks" short:"n" min:"0" max:"1000000000" help:"run this many ticks and report on those; 0 reports on the ticks already run"`
	Since int64 `json:"since" min:"0" help:"report only on this tick and later"`
}

// PerfResult sums up the ticks from FromTick on.
type PerfResult struct {
	Reply
	Ticks    int   `json:"ticks"`
	FromTick int64 `json:"from_tick"`
	// UpdateMS and DrawMS are the milliseconds spent in the game's own methods, without the
	// rendering that follows.
	UpdateMS Spread `json:"update_ms"`
	DrawMS   Spread `json:"draw_ms"`
	// Draws counts what the engine was given to draw in a tick, and DrawCalls what it batched that
	// into.
	Draws     Spread `json:"draws"`
	DrawCalls Spread `json:"draw_calls"`
	// Allocs and AllocBytes are what the whole process allocated, as the mean for a tick.
	Allocs     float64 `json:"allocs"`
	AllocBytes float64 `json:"alloc_bytes"`
	// Slowest has up to five ticks, the slowest first.
	Slowest []TickTime `json:"slowest"`
}

// Spread has the mean, three percentiles and the maximum of a measure over some ticks.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// TickTime is how long one tick's Update and Draw took, in milliseconds.
type TickTime struct {
	Tick     int64   `json:"tick"`
	UpdateMS float64 `json:"update_ms"`
	DrawMS   float64 `json:"draw_ms"`
}

// Profile writes a profile of the game for go tool pprof, or a trace for Perfetto.
type Profile struct {
	returns[ProfileResult]
	Kind   string `json:"kind" short:"k" arg:"word" enum:"cpu,heap,goroutine,trace" help:"which profile; cpu by default"`
	Output string `json:"output" short:"o" help:"the file to write; by default KIND.pprof, or trace.json"`
	Ticks  int64  `json:"ticks" short:"n" min:"0" max:"1000000000" help:"how many ticks to run first; 0 means 600 for cpu, and for a trace the ticks already run"`
}

// ProfileResult has the path of the file that was written.
type ProfileResult struct {
	Reply
	Path string `json:"path"`
}

func init() {
	catalog.Declare(catalog.Spec[Perf, PerfResult]{
		Doc: catalog.Doc{
			Name:    "perf",
			Group:   catalog.GroupDiagnose,
			Summary: "Show how long ticks take, with draw calls and allocations",
			Help: "The last 16,384 ticks are kept. Times are of the game's Update and Draw, without the rendering that\n" +
				"follows. The runtime counts allocations in batches, so they are right only over many ticks.",
			Example: "ebipilot perf\n" +
				"ebipilot perf --ticks 600",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text:   perfText,
	})
	catalog.Declare(catalog.Spec[Profile, ProfileResult]{
		Doc: catalog.Doc{
			Name:    "profile",
			Group:   catalog.GroupDiagnose,
			Summary: "Write a profile for go tool pprof, or a trace for Perfetto",
			Help: "The trace has each tick's Update and Draw, its draw calls, and the game's events. You can still get a\n" +
				"goroutine or heap profile from a game that is stuck.",
			Example: "ebipilot profile cpu --ticks 600\n" +
				"ebipilot profile heap --output heap.pprof\n" +
				"ebipilot profile trace",
		},
		Traits:  catalog.Traits{RunsTicks: true, Tool: true},
		Check:   checkProfile,
		Prepare: func(p *Profile) error { return makeAbsolute(&p.Output) },
		Text: func(p Profile, r ProfileResult) string {
			return fmt.Sprintf("OK: %s profile saved to %s", p.Kind, r.Path)
		},
	})
}

func checkProfile(p *Profile) error {
	p.Kind = cmp.Or(p.Kind, "cpu")
	if p.Kind == "cpu" && p.Ticks == 0 {
		p.Ticks = defaultCPUProfileTicks
	}
	if p.Output == "" {
		p.Output = p.Kind + ".pprof"
		if p.Kind == "trace" {
			p.Output = "trace.json"
		}
	}
	return nil
}

func perfText(_ Perf, r PerfResult) string {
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
	lines = append(lines, fmt.Sprintf("allocations: %.1f a tick, %.0f bytes", r.Allocs, r.AllocBytes))
	for _, t := range r.Slowest {
		lines = append(lines, fmt.Sprintf("slow: tick %d, Update %.3f ms, Draw %.3f ms", t.Tick, t.UpdateMS, t.DrawMS))
	}
	return strings.Join(lines, "\n")
}
