package perf

import (
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// LongRun is how long a run must take to get advice.
const LongRun = 3 * time.Second

const (
	// fastRate is the number of ticks a second from which a run gets no advice on its ticks.
	fastRate = 2000
	// A cause is named if it has this share of the time: most for one that a game cannot do
	// without, and much for one that it can.
	most = 0.5
	much = 0.3
	// maxAdvice is how many lines of advice a run gets.
	maxAdvice = 2
)

// Run is what has been measured of a step, a script or a search.
type Run struct {
	// Elapsed is its wall time, in which it ran so many Ticks.
	Elapsed time.Duration
	Ticks   int64
	// Perf describes those ticks, or the latest of them.
	Perf                  rpc.PerfResult
	RendersAll, SkipsDraw bool
	// StillRendering is set if the run was given up during the rendering for a look. Perf is then zero.
	StillRendering bool
}

// InTicks returns how much wall time the run's ticks took.
func (r Run) InTicks() time.Duration {
	if r.Perf.PartsMS == nil {
		return 0
	}
	return duration(r.Perf.PartsMS.Total * float64(r.Ticks))
}

func duration(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

// Advise says what would make a run faster, in two lines at most. It says nothing of a run that was
// short or fast, or that spent its time waiting, as one in real time does.
func Advise(r Run) []string {
	if r.Elapsed < LongRun {
		return nil
	}
	var advice []string
	isMuch := func(part time.Duration) bool { return part.Seconds() >= much*r.Elapsed.Seconds() }
	if !r.RendersAll && (r.StillRendering || isMuch(duration(r.Perf.LooksMS))) {
		advice = append(advice, "the time goes on rendering the earlier frames that a picture builds on; "+
			`"screenshot --quick" renders only the latest, but may not be exact`)
	}
	isSlow := float64(r.Ticks) < fastRate*r.Elapsed.Seconds()
	if isSlow && isMuch(r.InTicks()) {
		advice = append(advice, adviseOnTicks(r)...)
	}
	return advice[:min(len(advice), maxAdvice)]
}

// adviseOnTicks lists the causes of slow ticks, the surest cure first.
func adviseOnTicks(r Run) []string {
	parts := *r.Perf.PartsMS
	var advice []string
	blame := func(ms, threshold float64, cause, cure string) {
		if share := ms / parts.Total; share >= threshold {
			rate := progress.Rate(float64(r.Ticks) / r.Elapsed.Seconds())
			advice = append(advice, fmt.Sprintf("at %s, %.0f%% of a tick goes on %s; %s", rate, 100*share, cause, cure))
		}
	}
	// Nearly all of the engine's work in a slow tick is on what was drawn.
	drawing := parts.Draw + parts.Engine

	switch {
	case r.RendersAll:
		blame(parts.Rendering, much, "rendering every frame", `without "--render all", only what is looked at is rendered`)
	case r.Perf.PixelReads.P50 >= 1:
		blame(parts.Rendering, much, "rendering, as the game reads pixels in most ticks",
			"call At and ReadPixels less often, or on an image.Image")
	default:
		blame(parts.Rendering, much, "rendering", "a window, a video, kept frames and a wait on pixels each need it")
	}
	if r.SkipsDraw {
		blame(drawing, most, "Draw, which a look at the screen needs even with --skip-draw",
			"wait for state rather than for text or pixels")
	} else {
		blame(drawing, most, "Draw", `if "verify --skip-draw" passes for a script of this game, use --skip-draw`)
	}
	if made := r.Perf.NewImages.P50; made >= 1 && drawing >= much*parts.Total {
		advice = append(advice, fmt.Sprintf("the game makes %s in most ticks; keeping and reusing images costs less",
			words.Count(int64(made), "new image")))
	}
	blame(parts.Update+parts.Layout+parts.Goroutines, most, "the game's Update and goroutines",
		`"perf --ticks 600" names the costliest functions`)
	return advice
}
