package rpc

import (
	"cmp"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// defaultCPUProfileTicks is how many ticks a CPU profile covers unless the caller says otherwise.
const defaultCPUProfileTicks = 600

// Perf asks where the time of the game's ticks goes, and how much they draw and allocate. With Ticks,
// it first runs that many.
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

	// PartsMS is nil for a game that the engine paces. It and the fields below are zero for a game
	// that was built with release 0.3.0.
	PartsMS *TickParts `json:"parts_ms,omitempty"`
	// GCMS is the garbage collector's CPU time, as the mean for a tick. It is no part of PartsMS,
	// as the collector runs beside those parts or within them.
	GCMS float64 `json:"gc_ms"`
	// LooksMS is all the rendering that requests between the ticks have needed.
	LooksMS float64 `json:"looks_ms"`
	// PixelReads counts the times that Update and Draw fetched an image's pixels from the renderer.
	PixelReads Spread `json:"pixel_reads"`
	// NewImages counts the images that were made.
	NewImages Spread `json:"new_images"`
	// Memory is nil for a game that renders every frame.
	Memory *RenderMemory `json:"memory,omitempty"`
	// CPU is set if ticks were run, and the game's profiler was free. The command, scripts, MCP and
	// the testkit work it out; a game does not send it to a [Client].
	CPU *CPUUse `json:"cpu,omitempty"`
}

// TickParts splits the wall time of the mean tick, in milliseconds. The other fields add up to Total.
type TickParts struct {
	Total float64 `json:"total"`
	// Update, Draw and Layout are the game's methods with all that they call, except for rendering.
	Update float64 `json:"update"`
	Draw   float64 `json:"draw"`
	Layout float64 `json:"layout"`
	// Goroutines is the wait for the game's other goroutines to block.
	Goroutines float64 `json:"goroutines"`
	// Sound is the decoding and mixing of the game's audio.
	Sound float64 `json:"sound"`
	// Engine and Ebipilot are their work outside the game's methods.
	Engine    float64 `json:"engine"`
	Rendering float64 `json:"rendering"`
	Ebipilot  float64 `json:"ebipilot"`
}

// RenderMemory is what a game holds for rendering at present.
type RenderMemory struct {
	// TextureBytes is the size of the engine's textures, and RenderedBytes that of those which a look
	// has needed, and which so take memory.
	TextureBytes  int64 `json:"texture_bytes"`
	RenderedBytes int64 `json:"rendered_bytes"`
	// WaitingFrames and WaitingBytes are the rendering that has been put off.
	WaitingFrames int64 `json:"waiting_frames"`
	WaitingBytes  int64 `json:"waiting_bytes"`
}

// CPUUse sums up a CPU profile, which does not see a software renderer's own threads. Its times are
// milliseconds for the mean tick.
type CPUUse struct {
	// Samples is how many there are in the profile: one for each 10 ms of CPU time.
	Samples int64   `json:"samples"`
	TotalMS float64 `json:"total_ms"`
	// GameMS, EngineMS and EbipilotMS split that by whose code ran; a library counts as its caller.
	// OtherMS is the rest, such as the garbage collector.
	GameMS     float64 `json:"game_ms"`
	EngineMS   float64 `json:"engine_ms"`
	EbipilotMS float64 `json:"ebipilot_ms"`
	OtherMS    float64 `json:"other_ms"`
	// Functions has up to ten functions of the game's module, the costliest first.
	Functions []FunctionCost `json:"functions"`
}

// FunctionCost is the CPU time of one of the game's functions, with all that it calls outside the game's module.
type FunctionCost struct {
	Name string `json:"name"`
	// File and Line are the function's costliest line.
	File string  `json:"file"`
	Line int64   `json:"line"`
	MS   float64 `json:"ms"`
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
	Ticks  int64  `json:"ticks" short:"n" min:"0" max:"1000000000" help:"ticks to run first; 0 means 600 for cpu, and those already run for trace"`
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
			Summary: "Show where the time of a tick goes, and the game's costliest functions",
			Help: "It splits a tick among the game's methods, the engine, rendering and ebipilot, and shows draw calls,\n" +
				"allocations and texture memory. With --ticks it also profiles the CPU, to name functions. The last\n" +
				"16,384 ticks are kept. The runtime counts allocations in batches, so they are right only over many ticks.",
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
