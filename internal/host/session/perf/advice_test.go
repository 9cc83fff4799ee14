package perf

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// runOf returns a run of 1,000 ticks that did nothing else.
func runOf(parts rpc.TickParts) Run {
	parts.Total = parts.Update + parts.Draw + parts.Goroutines + parts.Engine + parts.Rendering + parts.Ebipilot
	run := Run{Ticks: 1000, Perf: rpc.PerfResult{PartsMS: &parts}}
	run.Elapsed = run.InTicks()
	return run
}

func TestAdvise(t *testing.T) {
	drawing := rpc.TickParts{Update: 1, Draw: 7, Engine: 2}
	rendering := rpc.TickParts{Update: 1, Draw: 1, Rendering: 8}
	for name, test := range map[string]struct {
		parts  rpc.TickParts
		change func(*Run)
		want   []string
	}{
		"Draw": {parts: drawing, want: []string{`at 100 ticks/s, 90% of a tick goes on Draw; if "verify --skip-draw"`}},
		"Draw that is already skipped": {
			parts: drawing, change: func(r *Run) { r.SkipsDraw = true }, want: []string{"wait for state"},
		},
		"an image in every frame": {
			parts:  drawing,
			change: func(r *Run) { r.Perf.NewImages.P50 = 2 },
			want:   []string{"--skip-draw", "makes 2 new images"},
		},
		"a few images": {
			parts: drawing, change: func(r *Run) { r.Perf.NewImages.Mean = 5 }, want: []string{"--skip-draw"},
		},
		"reads of pixels": {
			parts: rendering, change: func(r *Run) { r.Perf.PixelReads.P50 = 1 }, want: []string{"the game reads pixels"},
		},
		"rendering all": {
			parts: rendering, change: func(r *Run) { r.RendersAll = true }, want: []string{"--render all"},
		},
		"looks in every tick":  {parts: rendering, want: []string{"a video"}},
		"Update":               {parts: rpc.TickParts{Update: 8, Draw: 2}, want: []string{"the game's Update"}},
		"no cause with a cure": {parts: rpc.TickParts{Update: 2, Draw: 2, Ebipilot: 6}},
		"a backlog": {
			change: func(r *Run) { *r = Run{Elapsed: 5 * time.Second, Perf: rpc.PerfResult{LooksMS: 4000}} },
			want:   []string{"screenshot --quick"},
		},
		"a backlog that was given up": {
			change: func(r *Run) { *r = Run{Elapsed: 5 * time.Second, StillRendering: true} },
			want:   []string{"screenshot --quick"},
		},
		"a short run": {parts: rpc.TickParts{Draw: 2}},
		"a fast run": {
			parts: rpc.TickParts{Draw: 0.1},
			change: func(r *Run) {
				r.Ticks *= 100
				r.Elapsed *= 100
			},
		},
		"a run in real time": {parts: rpc.TickParts{Draw: 2}, change: func(r *Run) { r.Elapsed = 17 * time.Second }},
		"an older game":      {parts: drawing, change: func(r *Run) { r.Perf.PartsMS = nil }},
	} {
		run := runOf(test.parts)
		if test.change != nil {
			test.change(&run)
		}
		got := Advise(run)
		if len(got) != len(test.want) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
			continue
		}
		for i, want := range test.want {
			if !strings.Contains(got[i], want) {
				t.Errorf("%s: %q lacks %q", name, got[i], want)
			}
		}
	}
}

func TestAdviceIsShortAndNeverWhatIsDoneAlready(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ms := func() float64 { return float64(random.IntN(3)) * 10 * random.Float64() }
	for range 2000 {
		run := runOf(rpc.TickParts{Update: ms(), Draw: ms(), Engine: ms(), Rendering: ms(), Ebipilot: ms()})
		run.Perf.LooksMS = 1000 * ms()
		run.Elapsed += duration(run.Perf.LooksMS)
		run.Perf.PixelReads.P50 = float64(random.IntN(2))
		run.Perf.NewImages.P50 = float64(random.IntN(2))
		run.RendersAll = random.IntN(2) == 0
		run.SkipsDraw = random.IntN(2) == 0
		advice := Advise(run)
		text := strings.Join(advice, "\n")
		isWrong := len(advice) > maxAdvice || strings.Contains(text, "NaN") ||
			run.SkipsDraw && strings.Contains(text, "use --skip-draw") ||
			run.RendersAll && strings.Contains(text, "--quick") ||
			!run.RendersAll && strings.Contains(text, "--render all")
		if isWrong {
			t.Fatalf("%+v with %+v gets %q", run, run.Perf.PartsMS, advice)
		}
	}
}
