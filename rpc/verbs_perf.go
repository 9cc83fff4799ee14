package rpc

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Perf asks how long the game's ticks take.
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
	// UpdateMS and DrawMS are the time in the game's own methods, without the rendering that follows.
	UpdateMS Spread `json:"update_ms"`
	DrawMS   Spread `json:"draw_ms"`
	// Draws counts what the engine was given to draw in a tick, and DrawCalls what it batched that into.
	Draws     Spread `json:"draws"`
	DrawCalls Spread `json:"draw_calls"`
	// Allocs and AllocBytes are the mean for a tick, of the whole process.
	Allocs     float64 `json:"allocs"`
	AllocBytes float64 `json:"alloc_bytes"`
	// Slowest has up to five ticks, the slowest first.
	Slowest []TickTime `json:"slowest"`
}

// Spread is how a measure is spread over ticks.
type Spread struct {
	Mean float64 `json:"mean"`
	P50  float64 `json:"p50"`
	P95  float64 `json:"p95"`
	P99  float64 `json:"p99"`
	Max  float64 `json:"max"`
}

// TickTime is how long one tick took.
type TickTime struct {
	Tick     int64   `json:"tick"`
	UpdateMS float64 `json:"update_ms"`
	DrawMS   float64 `json:"draw_ms"`
}

// Profile writes a profile of the game.
type Profile struct {
	returns[ProfileResult]
	Kind   string `json:"kind" short:"k" arg:"word" enum:"cpu,heap,goroutine,trace" help:"which profile; cpu by default"`
	Output string `json:"output" short:"o" help:"the file to write; by default KIND.pprof, or trace.json"`
	Ticks  int64  `json:"ticks" short:"n" min:"0" max:"1000000000" help:"how many ticks to run first; 0 means 600 for cpu, and for a trace the ticks already run"`
}

// ProfileResult says where a profile is.
type ProfileResult struct {
	Reply
	Path string `json:"path"`
}

func init() {
	catalog.Declare(catalog.Spec[Perf, PerfResult]{
		Doc: catalog.Doc{
			Name: "perf", Group: catalog.GroupDiagnose, Summary: "Show how long ticks take, with draw calls and allocations",
			Help: "The last 16,384 ticks are kept. Times are of the game's Update and Draw, without the rendering that\n" +
				"follows. The runtime counts allocations in batches, so they are right only over many ticks.",
			Example: "ebipilot perf\nebipilot perf --ticks 600",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text:   perfText,
	})
	catalog.Declare(catalog.Spec[Profile, ProfileResult]{
		Doc: catalog.Doc{
			Name: "profile", Group: catalog.GroupDiagnose, Summary: "Write a profile for go tool pprof, or a trace for Perfetto",
			Help:    "The trace has each tick's Update and Draw, its draw calls, and the game's events. A goroutine or heap\nprofile can be had of a game that is stuck.",
			Example: "ebipilot profile cpu --ticks 600\nebipilot profile heap --output heap.pprof\nebipilot profile trace",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check: func(p *Profile) error {
			if p.Kind = cmp.Or(p.Kind, "cpu"); p.Kind == "cpu" {
				p.Ticks = cmp.Or(p.Ticks, 600)
			}
			p.Output = cmp.Or(p.Output, map[string]string{"trace": "trace.json"}[p.Kind], p.Kind+".pprof")
			return nil
		},
		Prepare: func(p *Profile) error { return makeAbsolute(&p.Output) },
		Text: func(p Profile, r ProfileResult) string {
			return fmt.Sprintf("OK: %s profile saved to %s", p.Kind, r.Path)
		},
	})
}

func perfText(_ Perf, r PerfResult) string {
	lines := []string{
		fmt.Sprintf("OK: %d ticks from tick %d", r.Ticks, r.FromTick),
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
