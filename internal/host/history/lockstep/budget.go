package lockstep

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/trace"
)

const (
	// The runs wait after each of the first closeTicks, so that a short script needs no replay.
	closeTicks = 120
	// After those they wait about every stopPeriod, which makes waiting a small part of their time.
	stopPeriod = 2 * time.Millisecond
	// maxBatch bounds the ticks between two waits, since ticks and hashes may suddenly get slower.
	maxBatch = 64

	// Comparing states may take stateAllowance, and everyTickShare of the time spent playing. Once that
	// has not sufficed for a tick, it may take only samplingShare, as more samples would promise no more.
	stateAllowance = 250 * time.Millisecond
	everyTickShare = 0.5
	samplingShare  = 0.15
	// Rendering pictures whose commands differ may take renderAllowance, and renderShare of that time.
	renderAllowance = 500 * time.Millisecond
	renderShare     = 0.25
)

// budget decides how closely runs are compared, so that comparing takes no longer than playing.
// All its times are those of one run.
type budget struct {
	// tickCost and hashCost are the latest measures of one tick and of one hash of the state.
	tickCost, hashCost time.Duration

	playing, onRendering time.Duration
	// stateCredit is the time that is left for comparing states, and stateShare the rate at which it grows.
	stateCredit time.Duration
	stateShare  float64
}

func newBudget() budget { return budget{stateCredit: stateAllowance, stateShare: everyTickShare} }

// earned returns the credit for comparing states that some playing gives.
func (b *budget) earned(playing time.Duration) time.Duration {
	return time.Duration(b.stateShare * float64(playing))
}

// addReport counts the ticks and hashes of a report, which took these times.
func (b *budget) addReport(report trace.Report, playing, hashing time.Duration) {
	if len(report.Ticks) > 0 && report.Ticks[0].Tick == 1 {
		// These times are those of a launch, and of finding the package variables.
		return
	}
	b.playing += playing
	b.stateCredit += b.earned(playing) - hashing
	if len(report.Ticks) > 0 {
		b.tickCost = playing / time.Duration(len(report.Ticks))
	}
	hashes := 0
	for _, digest := range report.Ticks {
		if digest.Hashed {
			hashes++
		}
	}
	if hashes > 0 {
		b.hashCost = hashing / time.Duration(hashes)
	}
	if hashes < len(report.Ticks) {
		b.stateShare = samplingShare
	}
}

// batch returns how many ticks the runs are to play before they next wait, having played so many.
func (b *budget) batch(played int64) int64 {
	if played < closeTicks {
		return 1
	}
	return min(max(int64(stopPeriod/max(b.tickCost, 1)), 1), maxBatch)
}

// stride returns the trace.Request.Stride that can be afforded for a batch of ticks.
func (b *budget) stride(ticks int64) int64 {
	credit := b.stateCredit + b.earned(time.Duration(ticks)*b.tickCost)
	hashes := min(int64(credit/max(b.hashCost, 1)), ticks)
	if hashes <= 0 {
		return 0
	}
	return (ticks + hashes - 1) / hashes
}

func (b *budget) affordsRendering() bool {
	return b.onRendering < renderAllowance+time.Duration(renderShare*float64(b.playing))
}
